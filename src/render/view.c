#include "render/view.h"
#include "render/copy.frag.h"
#include "render/copy.vert.h"
#include "render/pass.vert.h"
#include <math.h>

void sl_blend(SlBlend blend)
{
    if (blend == SL_BLEND_NONE) {
        glDisable(GL_BLEND);
        return;
    }
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static int nearest_edge(double position, int size) { return (int)lround(SL_CLAMP(position, 0, size)); }

// In pixels from the lower left, as OpenGL counts.
typedef struct Box {
    int left, bottom, right, top;
} Box;

static Box world_box(const SlCamera *camera)
{
    if (camera->tiled) { return (Box){0, 0, camera->width, camera->height}; }
    const SlPoint low = sl_camera_to_screen(camera, (SlPoint){0, 0});
    const SlPoint high = sl_camera_to_screen(camera, (SlPoint){camera->world_width, camera->world_height});
    return (Box){nearest_edge(low.x, camera->width), camera->height - nearest_edge(high.y, camera->height),
                 nearest_edge(high.x, camera->width), camera->height - nearest_edge(low.y, camera->height)};
}

static void bind_box(const SlView *view, Box box)
{
    glBindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    glViewport(0, 0, view->camera.width, view->camera.height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box.left, box.bottom, box.right - box.left, box.top - box.bottom);
}

static void clear_box(const SlView *view, Box box, uint32_t color)
{
    bind_box(view, box);
    glClearColor(sl_channel(color, 16), sl_channel(color, 8), sl_channel(color, 0), 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void sl_view_bind(const SlView *view) { bind_box(view, world_box(&view->camera)); }

void sl_view_clear_world(const SlView *view)
{
    clear_box(view, world_box(&view->camera), view->look.lighting.background[0]);
}

// Not the whole view: in software, clearing a part of a framebuffer costs as much as drawing it.
void sl_view_clear_surround(const SlView *view)
{
    const int width = view->camera.width, height = view->camera.height;
    const Box world = world_box(&view->camera);
    const Box margins[] = {{0, 0, width, world.bottom},
                           {0, world.top, width, height},
                           {0, world.bottom, world.left, world.top},
                           {world.right, world.bottom, width, world.top}};
    for (int i = 0; i < SL_COUNT_OF(margins); i++) { clear_box(view, margins[i], SL_SURROUND); }
}

bool sl_pass_use(GLuint *program, const char *fragment, SlError *err)
{
    if (!*program) { *program = sl_program_create(pass_vert, fragment, err); }
    glUseProgram(*program);
    return *program != 0;
}

bool sl_pass_use_variant(SlVariant *variant, const char *prelude, const char *fragment, SlError *err)
{
    return sl_variant_use(variant, prelude, pass_vert, fragment, err);
}

void sl_pass_run(void) { glDrawArrays(GL_TRIANGLE_STRIP, 0, 4); }

bool sl_pass_copy(GLuint *program, const SlImage *image, SlPoint corner, SlPoint size, SlError *err)
{
    if (!*program) { *program = sl_program_create(copy_vert, copy_frag, err); }
    if (!*program) { return false; }
    glUseProgram(*program);
    sl_set_texture(*program, "image", 0, GL_TEXTURE_2D, image->texture);
    sl_set_vec2(*program, "corner", corner.x, corner.y);
    sl_set_vec2(*program, "size", size.x, size.y);
    sl_pass_run();
    return true;
}

bool sl_view_copy_world(const SlView *view, GLuint *program, const SlImage *image, SlPoint extent, SlError *err)
{
    const SlCamera *camera = &view->camera;
    const SlPoint corner = sl_camera_to_world(camera, (SlPoint){0, camera->height});
    const SlPoint size = {camera->width / (camera->zoom * extent.x), -camera->height / (camera->zoom * extent.y)};
    return sl_pass_copy(program, image, (SlPoint){corner.x / extent.x, corner.y / extent.y}, size, err);
}
