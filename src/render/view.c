#include "render/view.h"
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

void sl_view_bind(const SlView *view)
{
    const SlCamera *camera = &view->camera;
    SlPoint low = {0, 0}, high = {camera->width, camera->height};
    if (!camera->tiled) {
        low = sl_camera_to_screen(camera, low);
        high = sl_camera_to_screen(camera, (SlPoint){camera->world_width, camera->world_height});
    }
    const int left = nearest_edge(low.x, camera->width), right = nearest_edge(high.x, camera->width);
    const int top = nearest_edge(low.y, camera->height), bottom = nearest_edge(high.y, camera->height);
    glBindFramebuffer(GL_FRAMEBUFFER, view->framebuffer);
    glViewport(0, 0, camera->width, camera->height);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, camera->height - bottom, right - left, bottom - top);
}

GLuint sl_pass_create(const char *fragment, SlError *err) { return sl_program_create(pass_vert, fragment, err); }

void sl_pass_run(void) { glDrawArrays(GL_TRIANGLE_STRIP, 0, 4); }
