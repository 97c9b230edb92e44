#include "fuzz/seeds.h"
#include "fuzz/loose.h"
#include "platform/output_file.h"
#include "recipe/edit.h"
#include "recipe/start_file.h"
#include "record/story.h"
#include "record/world_picture.h"
#include "support/testing.h"
#include "support/worlds.h"
#include <cJSON.h>
#include <png.h>
#include <string.h>
#include <unistd.h>

enum { RECORDED_FRAMES = 5 };

static const char *const RECIPES[] = {
    SMALL_WORLD,
    "# Every setting\nwindow 90 40\nseed 3\nlaw tent 2\nedges wrap\ncapacity 40\nparticles blue 30 rect 0 0 50 50\n"
    "rule blue blue 5 30 -1\nrule blue blue 9 4 2\nfriction 0.5 blue\nmeet blue empty 0.5 make sand\nradius 3\n"
    "glow 0.5\ntrails 1\ncoloring speed\npalette neon\n",
    "window 50 40\nparticles red 12\nparticles blue 12\nrule red blue 2 9 0.1\nenergy red 5 0.1\nswim red 0.1 "
    "0.2\nfall blue 0.1\n"
    "gene red rule blue -2 2 0.1 0.01\ngene blue hue 0.1\nbond blue blue 3 0.3 2\ntouch blue blue 20 1 join\n"
    "touch blue red 9 0.2 die gain 3 feed 1\nwhen red above 6 1 breed\nmeet red any 0.1 gain 1\ncoloring rule blue\n",
    "window 40 30\nlaw original\nmaterials 'garden.json'\npicture tiny.png\ncells \"tiny.png\"\n",
};

static void add_seed(Seeds *seeds, const char *bytes, size_t size)
{
    sl_buffer_u32(seeds, (uint32_t)size);
    sl_buffer_add(seeds, bytes, size);
}

// Frees `bytes`.
static void move_seed(Seeds *seeds, SlBuffer *bytes)
{
    add_seed(seeds, bytes->data, bytes->size);
    sl_buffer_free(bytes);
}

static SlBuffer read_file(const char *path)
{
    SlBuffer bytes = {0};
    SlError err;
    require(sl_buffer_add_file(&bytes, path, SL_MAX_RECIPE_BYTES, &err));
    return bytes;
}

typedef void Visit(const char *path, Seeds *seeds);

static void each_file(const char *folder, const char *suffix, Visit *visit, Seeds *seeds)
{
    SlNames names = sl_folder_names(folder, suffix);
    require(names.count > 0);
    for (int i = 0; i < names.count; i++) {
        SlPath path;
        snprintf(path.text, sizeof path.text, "%s/%s%s", folder, names.names[i], suffix);
        visit(path.text, seeds);
    }
    sl_names_free(&names);
}

static void add_file(const char *path, Seeds *seeds)
{
    SlBuffer bytes = read_file(path);
    move_seed(seeds, &bytes);
}

static void copy_here(const char *path, Seeds *seeds)
{
    (void)seeds;
    SlBuffer text = read_file(path);
    SlError err;
    require(sl_file_write(sl_path_name(path), text.data, text.size, &err));
    sl_buffer_free(&text);
}

void enter_fuzz_folder(const char *folder)
{
    require(chdir(folder) == 0);
    each_file(SL_SOURCE_DIR "/recipes", ".json", copy_here, NULL);
    const uint8_t pixels[] = {SL_SAND, 90, 0, 255, SL_FIRE, 200, 9, 255, 250, 80, 20, 255, SL_CLONER, 0, SL_OIL, 0};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGBA};
    require(png_image_write_to_file(&image, "tiny.png", 0, pixels, 0, NULL));
}

void add_recipe_seeds(Seeds *seeds)
{
    each_file(SL_SOURCE_DIR "/recipes", ".txt", add_file, seeds);
    for (int i = 0; i < SL_COUNT_OF(RECIPES); i++) { add_seed(seeds, RECIPES[i], strlen(RECIPES[i])); }
}

void add_config_seeds(Seeds *seeds) { each_file(SL_SOURCE_DIR "/res", ".conf", add_file, seeds); }

void add_preset_seeds(Seeds *seeds)
{
    each_file(SL_SOURCE_DIR "/tests/fixtures/presets", "", add_file, seeds);
    add_file("tiny.png", seeds);
}

void add_film_seeds(Seeds *seeds)
{
    static const char FILM[] =
        "key 0 center 100 80 zoom 2 speed 0.25\nkey 1.5 follow 7 # near\nkey 4 zoom 1 speed 30\n";
    add_seed(seeds, FILM, strlen(FILM));
}

// These two name the materials of another file.
static void add_if_standalone(const char *path, Seeds *seeds)
{
    const char *name = sl_path_name(path);
    if (strcmp(name, "flowerbed.json") != 0 && strcmp(name, "sieve.json") != 0) { add_file(path, seeds); }
}

void add_materials_seeds(Seeds *seeds)
{
    each_file(SL_SOURCE_DIR "/recipes", ".json", add_if_standalone, seeds);
    // Each built-in material by itself, since a change to a short file is more often a sound one.
    SlBuffer builtin = read_file(SL_SOURCE_DIR "/res/materials.json");
    cJSON *materials = cJSON_Parse(builtin.data);
    require(materials);
    for (const cJSON *material = materials->child; material; material = material->next) {
        char *fields = cJSON_PrintUnformatted(material);
        SlBuffer text = {0};
        sl_buffer_printf(&text, "{\"%s\":%s}", material->string, fields);
        move_seed(seeds, &text);
        cJSON_free(fields);
    }
    cJSON_Delete(materials);
    sl_buffer_free(&builtin);
}

static void add_rules(const char *path, Seeds *seeds)
{
    SlBuffer text = {0}, messages = {0};
    SlRecipe *recipe = sl_recipe_load(path, &messages);
    require(recipe);
    sl_recipe_write_rules(recipe, &text);
    move_seed(seeds, &text);
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

void add_clipboard_seeds(Seeds *seeds)
{
    each_file(SL_SOURCE_DIR "/recipes", ".txt", add_rules, seeds);
    add_seed(seeds, SMALL_WORLD, strlen(SMALL_WORLD));
}

static void record_world(const char *text, const char *path)
{
    SlError err;
    SlWorld *world = world_from(text, 1);
    SlRecorder *recorder = open_recorder(path);
    for (int i = 0; i < RECORDED_FRAMES; i++) {
        step_world(world, 2);
        const SlFrame *frame = sl_world_frame(world, SL_FRAME_PARTICLES, &err);
        require(frame && sl_recorder_add(recorder, frame, &err));
        sl_frame_release(frame);
    }
    const SlFrame *last = world_frame(world);
    require(sl_recorder_close(recorder, last, &err));
    sl_frame_release(last);
    sl_world_destroy(world);
}

void add_recording_seeds(Seeds *seeds)
{
    const char *path = "seed.rec";
    for (int i = 0; i < SL_COUNT_OF(RECIPES); i++) {
        record_world(RECIPES[i], path);
        add_file(path, seeds);
        SlBuffer loose = {0};
        read_as_loose(path, &loose);
        move_seed(seeds, &loose);
    }
}

void add_picture_seeds(Seeds *seeds)
{
    enum { WIDTH = 24, HEIGHT = 16 };
    uint8_t pixels[WIDTH * HEIGHT * 3] = {0};
    SlError err;
    SlWorld *world = world_from(SMALL_WORLD, 1);
    const SlFrame *frame = world_frame(world);
    require(sl_write_world_picture("seed.png", frame, (SlPortrait){pixels, WIDTH, HEIGHT}, &err));
    add_file("seed.png", seeds);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

void add_start_seeds(Seeds *seeds)
{
    SlError err;
    SlBuffer file = {0};
    SlWorld *world = world_from(SMALL_WORLD, 1);
    step_world(world, 3);
    const SlFrame *frame = world_frame(world);
    require(sl_start_file_write(frame->recipe, &frame->state, &file, &err));
    add_seed(seeds, frame->state.data, frame->state.size);
    add_seed(seeds, file.data, file.size);
    sl_buffer_free(&file);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

void add_stamp_seeds(Seeds *seeds)
{
    static const char STAMP[] = "somelife-stamp 64 3\n64 wall\n1 wall 62 empty 1 wall\n32 sand 32 water\n";
    add_seed(seeds, STAMP, strlen(STAMP));
}

void add_original_seeds(Seeds *seeds)
{
    enum { COUNT = 3 };
    const int32_t header[] = {64, 48, COUNT};
    const uint32_t colors[COUNT] = {0xff0000ff, 0xff00ff00, 0xff123456};
    SlBuffer bytes = {0};
    sl_buffer_add(&bytes, header, sizeof header);
    for (int i = 0; i < COUNT * RECORDED_FRAMES; i++) {
        const float motion[] = {(float)i * 4, (float)i * 3, 1, -0.5F};
        sl_buffer_add(&bytes, motion, sizeof motion);
        sl_buffer_u32(&bytes, colors[i % COUNT]);
    }
    move_seed(seeds, &bytes);
}
