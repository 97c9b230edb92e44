#include "record/story.h"
#include "dual/random.h"
#include "platform/output_file.h"
#include "recipe/edit.h"
#include <math.h>
#include <string.h>

enum {
    EDITS_FROM = 20,
    EDITS_TO = 30,
    PAUSE_FROM = 40,
    PAUSE_TO = 44,
    UNDO_AT = 70,
    NEW_WORLD_AT = 110,
    EXTINCT_AT = 125
};

static float draw(uint32_t key, uint32_t index) { return sl_random_unit(sl_random(key, index)); }

static float wrapped(float value, int size)
{
    const float inside = fmodf(value + 4 * (float)size, (float)size);
    return inside < (float)size ? inside : 0;
}

// Each id lives through its own stretches of frames, so that births fall between older particles too.
static void add_particles(SlFrame *frame, uint32_t seed, int time)
{
    enum { IDS = 150, ID_SPACING = 20000003 };
    const SlRecipe *recipe = frame->recipe;
    SlError err;
    require(sl_particles_reserve(&frame->particles, IDS, &err));
    for (uint32_t i = 0; i < IDS; i++) {
        const uint32_t key = sl_random(seed, i), era = (uint32_t)(time + (int)i) / 23;
        if (i % 3 == 0 && draw(key, 100 + era) < 0.4f) { continue; }
        const float jump = i % 10 == 1 ? 200 * draw(key, 200 + era) : 0, t = (float)time;
        const SlParticle particle = {
            .x = wrapped(999 * draw(key, 0) + (4 * draw(key, 1) - 2) * t + jump, recipe->width),
            .y = wrapped(999 * draw(key, 2) + 9 * sinf(t * draw(key, 3)), recipe->height),
            .id = i * ID_SPACING,
            .species = sl_random(key, i % 7 ? 4 : 300 + era) % (uint32_t)recipe->species_count};
        sl_particles_set(&frame->particles, frame->particles.count++, particle);
    }
    sl_frame_count_particles(frame, &frame->particles);
}

static SlFrameCells *make_cells(const SlRecipe *recipe, uint32_t seed, int time)
{
    static const uint8_t MATERIALS[] = {SL_EMPTY, SL_EMPTY, SL_EMPTY, SL_SAND, SL_WATER, SL_FIRE, SL_MUD};
    SlFrameCells *cells = sl_frame_cells_create(recipe->columns, recipe->rows);
    require(cells);
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        const int column = i % cells->columns, row = i / cells->columns, motion = row * 5 / cells->rows;
        const int source = i + (int[]){-cells->columns, 2 * cells->columns + 1, 1, 0, 0}[motion] * time;
        const uint32_t bits = sl_random(seed + (uint32_t)(column % 16 == 5 ? time : 0), (uint32_t)source);
        cells->materials[i] = MATERIALS[bits % sizeof MATERIALS];
        const uint32_t age = cells->materials[i] == SL_FIRE && motion == 3 ? (uint32_t)time : 0;
        cells->tints[i] = cells->materials[i] == SL_EMPTY ? 0 : ((bits >> 8) + age) % SL_TINTS;
    }
    for (int i = 0; i < cells->air_columns * cells->air_rows; i++) {
        cells->smoke[i] = time % 32 < 8 ? 0 : (uint8_t)(i + 3 * time);
    }
    return cells;
}

static void add_wind(SlFrame *frame, uint32_t key)
{
    const uint32_t count = (uint32_t)(2 * frame->cells->air_columns * frame->cells->air_rows);
    frame->wind = malloc(count * sizeof *frame->wind);
    require(frame->wind);
    for (uint32_t i = 0; i < count; i++) { frame->wind[i] = 8 * draw(key, i / 8) - 4; }
}

static const SlRecipe *next_recipe(const SlRecipe *recipe, int index)
{
    if (index == 0) {
        return parse_recipe("window 210 61\ncell 3\nparticles red 5\nparticles blue 5\ncolor ant 123456\n");
    }
    if (index == NEW_WORLD_AT) { return parse_recipe("window 32768 9000\ncell 512\nparticles green 1\n"); }
    if (index < EDITS_FROM || index >= EDITS_TO) { return sl_recipe_retain(recipe); }
    SlRecipe *edited = sl_recipe_copy(recipe);
    SlRule rule;
    sl_recipe_get_rule(edited, 0, 1, &rule);
    rule.peak = 1.0f / (float)index;
    require(sl_recipe_set_rule(edited, rule));
    return edited;
}

Story story_create(uint32_t seed)
{
    Story story;
    const SlFrame *before = NULL;
    for (int index = 0, time = 0; index < STORY_FRAMES; index++) {
        const bool is_paused = index >= PAUSE_FROM && index < PAUSE_TO;
        time = index == UNDO_AT ? 10 : index == NEW_WORLD_AT || index == 0 ? 0 : time + !is_paused;
        const SlRecipe *recipe = next_recipe(before ? before->recipe : NULL, index);
        SlFrame *frame = sl_frame_create(recipe);
        require(frame);
        sl_recipe_release(recipe);
        frame->seed = UINT64_MAX - seed;
        frame->step = (uint64_t)time;
        if (index < EXTINCT_AT) { add_particles(frame, seed, time); }
        if (index >= 3) {
            frame->cells = is_paused ? sl_frame_cells_retain(before->cells) : make_cells(frame->recipe, seed, time);
            if (index % 50 > 44) { add_wind(frame, seed + (uint32_t)time); }
        }
        before = story.frames[index] = frame;
    }
    return story;
}

void story_destroy(const Story *story)
{
    for (int i = 0; i < STORY_FRAMES; i++) { sl_frame_release(story->frames[i]); }
}

SlRecorder *open_recorder(const char *path)
{
    SlOutput claim;
    SlError err;
    require(sl_output_claim(&claim, path, true, &err));
    SlRecorder *recorder = sl_recorder_open(&claim, &err);
    require(recorder);
    return recorder;
}

SlChunkWriter open_chunk_writer(const char *path)
{
    SlOutput claim;
    SlChunkWriter writer;
    SlError err;
    require(sl_output_claim(&claim, path, true, &err) && sl_chunk_writer_open(&writer, &claim, &err));
    return writer;
}

SlPath record_frames(const char *name, const SlFrame *const *frames, int count)
{
    const SlPath path = scratch_path(name);
    SlError err;
    SlRecorder *recorder = open_recorder(path.text);
    for (int i = 0; i < count; i++) { require(sl_recorder_add(recorder, frames[i], &err)); }
    require(sl_recorder_close(recorder, NULL, &err));
    return path;
}

SlReplay *open_replay(const char *path)
{
    SlError err;
    SlReplay *replay = sl_replay_open(path, &err);
    if (!replay) { fail_msg("%s", err.message); }
    require(replay);
    return replay;
}

const SlFrame *frame_at(SlReplay *replay, int64_t index)
{
    SlError err;
    int64_t found = index;
    const SlFrame *frame = sl_replay_frame(replay, &found, 1, &err);
    require(frame);
    assert_int_equal(found, index);
    return frame;
}

static void assert_same_cells(const SlFrame *played, const SlFrame *recorded)
{
    const SlFrameCells *a = played->cells, *b = recorded->cells;
    require(!a == !b && !played->wind == !recorded->wind);
    if (!a) { return; }
    require(a->columns == b->columns && a->rows == b->rows);
    require(memcmp(a->materials, b->materials, (size_t)(a->columns * a->rows)) == 0);
    require(memcmp(a->tints, b->tints, (size_t)(a->columns * a->rows)) == 0);
    const int air = a->air_columns * a->air_rows;
    for (int i = 0; i < air; i++) { require(abs(a->smoke[i] - b->smoke[i]) <= 2); }
    for (int i = 0; played->wind && i < 2 * air; i++) {
        require(fabsf(played->wind[i] - recorded->wind[i]) <= 0.002f + sqrtf(fabsf(recorded->wind[i])) / 16);
    }
}

void assert_plays_as(const SlFrame *played, const SlFrame *recorded)
{
    assert_int_equal(played->seed, recorded->seed);
    assert_int_equal(played->step, recorded->step);
    assert_int_equal(played->recipe->width, recorded->recipe->width);
    require(played->recipe->rule_count == recorded->recipe->rule_count);
    for (int i = 0; i < played->recipe->rule_count; i++) {
        require(played->recipe->rules[i].peak == recorded->recipe->rules[i].peak);
    }
    require(played->particles.count == recorded->particles.count);
    assert_memory_equal(played->populations, recorded->populations, sizeof played->populations);
    for (int i = 0; i < played->particles.count; i++) {
        const SlParticle a = sl_particles_get(&played->particles, i), b = sl_particles_get(&recorded->particles, i);
        require(a.id == b.id && a.species == b.species);
        require(hypotf(a.x - b.x, a.y - b.y) <= 1.0f / 16);
    }
    assert_same_cells(played, recorded);
}
