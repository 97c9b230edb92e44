#include "studio/rig.h"
#include "support/worlds.h"
#include <string.h>

const char RIG_TWO_SPECIES[] = "window 800 600\nfriction 0.2\nparticles red 100\nparticles green 300\n"
                               "rule red red 5 40 -0.05\nrule red green 6 60 0.02\nrule green red 7 80 -0.1\n";

static const SlGalleryEntry gallery[] = {{"first", "The one that is open", true, SL_GALLERY_MIXED, "first.txt"},
                                         {"second-one", "Another", false, SL_GALLERY_MATTER, "second-one.txt"}};

static void show_recipe(Rig *rig, const SlRecipe *recipe)
{
    SlFrame *frame = sl_frame_create(recipe);
    require(frame);
    frame->step = rig->frame ? rig->frame->step : 0;
    sl_frame_release(rig->frame);
    rig->scene.frame = rig->frame = frame;
}

Rig *rig_open(const char *recipe_text, float scale)
{
    Rig *rig = calloc(1, sizeof *rig);
    SlBuffer messages = {0};
    SlRecipe *recipe = sl_recipe_parse(recipe_text, strlen(recipe_text), "test.txt", &messages);
    require(rig && recipe);
    sl_buffer_free(&messages);
    rig->scene = (SlScene){(int)(RIG_WIDTH * scale),
                           (int)(RIG_HEIGHT * scale),
                           .now = 1,
                           .name = "first",
                           .path = "first.txt",
                           .gallery = gallery,
                           .gallery_count = SL_COUNT_OF(gallery),
                           .status = {.playback = {.speed = 1}, .backend = "cpu"}};
    show_recipe(rig, recipe);
    sl_recipe_release(recipe);
    SlError err;
    rig->worlds_folder = scratch_path("worlds");
    rig->studio = sl_studio_create(&(SlStudioDesc){scale, rig->worlds_folder.text, .seed = 5}, &err);
    require(rig->studio);
    rig_wait(rig, 0);
    return rig;
}

void rig_step(Rig *rig, int steps)
{
    step_world(rig->world, steps);
    sl_frame_release(rig->frame);
    rig->scene.frame = rig->frame = (SlFrame *)world_frame(rig->world);
}

Rig *rig_open_live(const char *recipe_text)
{
    Rig *rig = rig_open(recipe_text, 1);
    rig->world = world_from(recipe_text, 1);
    rig_step(rig, 0);
    rig_wait(rig, 0);
    return rig;
}

void rig_forget(Rig *rig)
{
    while (rig->action_count > 0) { sl_request_release(&rig->actions[--rig->action_count].request); }
}

void rig_close(Rig *rig)
{
    rig_forget(rig);
    sl_studio_destroy(rig->studio);
    sl_frame_release(rig->frame);
    sl_world_destroy(rig->world);
    free(rig);
}

void rig_send(Rig *rig, SlEvent event)
{
    const int earlier = rig->action_count;
    event.shift = rig->holds_shift;
    sl_studio_handle(rig->studio, &event, &rig->scene);
    for (SlAction action; sl_studio_take_action(rig->studio, &action);) {
        require(rig->action_count < RIG_MOST_ACTIONS);
        rig->actions[rig->action_count++] = action;
        rig->scene.status.busy = rig->lags;
        if (rig->world && is_command(&action)) { command_world(rig->world, action.request.command); }
        if (action.request.command.recipe && !rig->lags) { show_recipe(rig, action.request.command.recipe); }
    }
    if (rig->world && rig->action_count > earlier && !rig->lags) { rig_step(rig, 0); }
}

void rig_wait(Rig *rig, double seconds)
{
    for (int tick = 0; tick <= seconds * 60; tick++) {
        rig->scene.now += 1.0 / 60;
        rig_send(rig, (SlEvent){.kind = SL_EVENT_TICK});
    }
}

void rig_key(Rig *rig, SlKey key) { rig_send(rig, (SlEvent){SL_EVENT_KEY, .key = key}); }

void rig_type(Rig *rig, const char *text)
{
    for (; *text; text++) {
        const bool is_enter = *text == '\n';
        rig_send(rig, (SlEvent){SL_EVENT_KEY, .key = is_enter ? SL_KEY_ENTER : *text,
                                .character = is_enter ? 0 : (uint32_t)*text});
    }
    rig_wait(rig, 0);
}

void rig_pointer(Rig *rig, SlEventKind kind, SlPoint at)
{
    rig_send(rig, (SlEvent){kind, .x = (float)at.x, .y = (float)at.y});
}

void rig_wheel(Rig *rig, SlPoint at, float notches)
{
    rig_send(rig, (SlEvent){SL_EVENT_WHEEL, (float)at.x, (float)at.y, .wheel = notches});
}

void rig_drag(Rig *rig, SlPoint from, SlPoint to)
{
    rig_pointer(rig, SL_EVENT_PRESS, from);
    for (int third = 1; third <= 3; third++) {
        rig_pointer(rig, SL_EVENT_MOVE,
                    (SlPoint){from.x + (to.x - from.x) * third / 3, from.y + (to.y - from.y) * third / 3});
        rig_wait(rig, 0);
    }
    rig_pointer(rig, SL_EVENT_RELEASE, to);
}

void rig_click(Rig *rig, SlPoint at)
{
    rig_pointer(rig, SL_EVENT_PRESS, at);
    rig_pointer(rig, SL_EVENT_RELEASE, at);
}

// Spaces draw nothing, so they are passed over.
static bool spells(const SlQuads *quads, int index, const char *text)
{
    const SlQuad *items = sl_quads_items(quads);
    const int font = items[index].font;
    if (items[index].kind != SL_QUAD_GLYPH) { return false; }
    while (*text) {
        const SlGlyph *glyph = sl_font_next_glyph(quads->fonts[font], &text);
        if (glyph->width == 0 || glyph->height == 0) { continue; }
        if (index == sl_quads_count(quads)) { return false; }
        const SlQuad *quad = &items[index++];
        if (quad->kind != SL_QUAD_GLYPH || quad->font != font || quad->atlas_x != glyph->atlas_x ||
            quad->atlas_y != glyph->atlas_y) {
            return false;
        }
    }
    return true;
}

// The last one drawn, which lies on top.
static const SlQuad *find_glyph(Rig *rig, const char *text)
{
    rig_wait(rig, 0);
    const SlDrawList *draw_list = sl_studio_draw_list(rig->studio);
    const SlQuads *lists[] = {&draw_list->floating, &draw_list->docked};
    for (int list = 0; list < SL_COUNT_OF(lists); list++) {
        for (int i = sl_quads_count(lists[list]) - 1; i >= 0; i--) {
            if (spells(lists[list], i, text)) { return &sl_quads_items(lists[list])[i]; }
        }
    }
    return NULL;
}

bool rig_shows(Rig *rig, const char *text) { return find_glyph(rig, text) != NULL; }

SlPoint rig_find(Rig *rig, const char *text)
{
    const SlQuad *glyph = find_glyph(rig, text);
    if (!glyph) { fail_msg("'%s' is not shown", text); }
    require(glyph);
    return (SlPoint){glyph->rect.x + 1, glyph->rect.y + 1};
}

SlPoint rig_scroll_to(Rig *rig, const char *text)
{
    const SlPoint corner = {rig->scene.width - 2, rig->scene.height - 2};
    for (int turn = 0; turn < 40 && (!rig_shows(rig, text) || rig_find(rig, text).y > corner.y - 8); turn++) {
        rig_wheel(rig, corner, turn == 0 ? 100 : -3);
    }
    return rig_find(rig, text);
}

void rig_click_text(Rig *rig, const char *text) { rig_click(rig, rig_scroll_to(rig, text)); }

SlPoint rig_to_world(const Rig *rig, SlPoint screen)
{
    const SlCamera *camera = &sl_studio_draw_list(rig->studio)->camera;
    return sl_camera_to_world(camera, (SlPoint){screen.x + 0.5, screen.y + 0.5 - (rig->scene.height - camera->height)});
}

SlPoint rig_to_screen(const Rig *rig, SlPoint world)
{
    const SlCamera *camera = &sl_studio_draw_list(rig->studio)->camera;
    const SlPoint screen = sl_camera_to_screen(camera, world);
    return (SlPoint){screen.x - 0.5, screen.y - 0.5 + (rig->scene.height - camera->height)};
}

int rig_count(const Rig *rig, SlCommandKind kind)
{
    int count = 0;
    for (int i = 0; i < rig->action_count; i++) {
        count += is_command(&rig->actions[i]) && rig->actions[i].request.command.kind == kind;
    }
    return count;
}

const SlCommand *rig_last(const Rig *rig, SlCommandKind kind)
{
    int i = rig->action_count - 1;
    while (i >= 0 && (!is_command(&rig->actions[i]) || rig->actions[i].request.command.kind != kind)) { i--; }
    require(i >= 0);
    return &rig->actions[i].request.command;
}

bool rig_asked_for(const Rig *rig, SlControl control)
{
    for (int i = 0; i < rig->action_count; i++) {
        if (rig->actions[i].kind == SL_ACTION_CONTROL && rig->actions[i].control == control) { return true; }
    }
    return false;
}
