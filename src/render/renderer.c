#include "render/renderer.h"
#include "frame/device_dots.h"
#include "gl/context.h"
#include "render/particle_layer.h"
#include "render/sand_layer.h"
#include "render/wind.h"
#include <stdlib.h>

static const float USUAL_GLOW = 0.4f;

struct SlRenderer {
    GLuint vertex_array;
    SlLightLayer light;
    SlSandLayer sand;
    SlParticleLayer particles;
    SlQuads arrows;
    SlQuadPainter *painter; // made when the wind is first shown
    // A back end writes to a frame's buffer again once the frame is released, so it is held until it has been read.
    const SlFrame *reading;
    GLsync read;
};

SlRenderer *sl_renderer_create(SlError *err)
{
    const int version = epoxy_gl_version();
    if (version < SL_RENDER_GL_VERSION) {
        sl_fail(err, "drawing needs OpenGL 3.3, and this driver has %d.%d", version / 10, version % 10);
        return NULL;
    }
    SlRenderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        sl_fail(err, "not enough memory for a renderer");
        return NULL;
    }
    glGenVertexArrays(1, &renderer->vertex_array);
    renderer->particles.is_software = sl_gl_is_software();
    return renderer;
}

static void finish_reading(SlRenderer *renderer)
{
    if (!renderer->reading) { return; }
    glClientWaitSync(renderer->read, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    glDeleteSync(renderer->read);
    sl_frame_release(renderer->reading);
    renderer->reading = NULL;
}

void sl_renderer_destroy(SlRenderer *renderer)
{
    if (!renderer) { return; }
    finish_reading(renderer);
    sl_light_layer_free(&renderer->light);
    sl_sand_layer_free(&renderer->sand);
    sl_particle_layer_free(&renderer->particles);
    sl_quads_free(&renderer->arrows);
    sl_quad_painter_destroy(renderer->painter);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    free(renderer);
}

static SlQuality quality_of(const SlRenderer *renderer, const SlLook *look)
{
    if (look->quality != SL_QUALITY_AUTO) { return look->quality; }
    return renderer->particles.is_software ? SL_QUALITY_FAST : SL_QUALITY_FINE;
}

float sl_renderer_glow(const SlRenderer *renderer, const SlLook *look)
{
    return look->glow >= 0 ? look->glow : quality_of(renderer, look) == SL_QUALITY_FAST ? 0 : USUAL_GLOW;
}

static bool draw_wind(SlRenderer *renderer, const SlView *view, SlError *err)
{
    if (!renderer->painter) { renderer->painter = sl_quad_painter_create(err); }
    if (!renderer->painter) { return false; }
    sl_quads_clear(&renderer->arrows);
    sl_wind_arrows(view, &renderer->arrows);
    sl_quad_painter_draw(renderer->painter, &renderer->arrows, view->camera.width, view->camera.height);
    return true;
}

static bool draw_layers(SlRenderer *renderer, const SlView *view, SlError *err)
{
    const SlFrame *frame = view->frame;
    sl_view_clear_surround(view);
    if (!sl_light_layer_update(&renderer->light, view, err)) { return false; }
    if (!sl_sand_layer_draw(&renderer->sand, view, &renderer->light, err)) { return false; }
    if (frame->device) { glWaitSync(sl_device_dots(frame)->fence, 0, GL_TIMEOUT_IGNORED); }
    if (!sl_particle_layer_draw(&renderer->particles, view, &renderer->light, err)) { return false; }
    return !frame->wind || !view->look.show_wind || draw_wind(renderer, view, err);
}

bool sl_renderer_draw(SlRenderer *renderer, const SlFrame *frame, double share, const SlCamera *camera,
                      const SlLook *look, SlError *err)
{
    if (camera->width < 1 || camera->height < 1) { return true; }
    SlView view = {frame, *camera, look ? *look : frame->recipe->look,
                   (GLuint)sl_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING), .lag = (float)(1 - SL_CLAMP(share, 0, 1))};
    if (view.look.show_heat) { view.look.lighting = SL_PLAIN_LIGHTING; } // so that its colours can be read
    view.look.quality = quality_of(renderer, &view.look);
    view.look.glow = sl_renderer_glow(renderer, &view.look);
    finish_reading(renderer);
    glBindVertexArray(renderer->vertex_array);
    const bool drawn = draw_layers(renderer, &view, err);
    sl_view_bind(&view);
    glDisable(GL_SCISSOR_TEST);
    if (frame->device) {
        renderer->reading = sl_frame_retain(frame);
        renderer->read = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    }
    return drawn && sl_gl_check("cannot draw", err);
}
