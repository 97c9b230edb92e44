// The worlds that users share must not change unnoticed. These hashes hold on every machine and compiler.
#include "support/testing.h"

#include "record/replay.h"
#include "support/worlds.h"
#include <inttypes.h>

#define HOW_TO_UPDATE                                                                                                  \
    "If that is meant, put the lines above into tests/world/test_pinned.c, say why in the commit, and tell users in "  \
    "CHANGELOG.md."

enum { SEED = 1, STEPS = 200 };

typedef struct Pin {
    const char *name;
    uint64_t value;
} Pin;

// clang-format off
// What `somelife --recipe NAME --headless --seed 1 --steps 200 --stats -` reports.
static const Pin HASHES[] = {
    {"cave", 0x88c93f7a28234c39},
    {"cells", 0x7cebfbe89f5eb3f7},
    {"dunefetch", 0xdfa91c22a9d67868},
    {"duststorm", 0x0c77b54e19a83121},
    {"fireflies", 0x1cf2a4e6051b1522},
    {"fireworks", 0x975915ca3a933f4c},
    {"foundry", 0xd18f58e137802fbb},
    {"garden", 0x1b352a9d42ddd2aa},
    {"geyser", 0xb6b3abdfb92ccc81},
    {"hourglass", 0x4116e4f678338a38},
    {"hunters", 0x0ac4b5849238b8f7},
    {"jellyfish", 0x1e69587961117e44},
    {"lake", 0x5e6aa82992486400},
    {"lichen", 0xa9c8597556d3c9de},
    {"machine", 0x18a80eaef61be2d4},
    {"meadow", 0x9432a82cca78aefe},
    {"membranes", 0x086269d8371e1058},
    {"plankton", 0x78275483d9610e65},
    {"reef", 0x0742f6fb78976740},
    {"savanna", 0xc3b53f60dd2153c0},
    {"snakes", 0x95425bc7b40ca655},
    {"strains", 0xa2f82425a4729167},
    {"termites", 0xc7c55b4c2ad5b3e7},
    {"tidepool", 0xf577167f9c8eff19},
    {"tribes", 0xdf9127663c2d4e01},
    {"volcano", 0xf4beb1679d1b409e},
    {"worms", 0x89b64c97763a12aa},
};

// The digests of the particles that release 1.0 gives in that run, for its recipes with no cells. These never change.
static const Pin PARTICLES_OF_RELEASE_1[] = {
    {"cells", 0xbb977c9f9f591667},
    {"hunters", 0x6938e2d226bba3bd},
    {"jellyfish", 0x650a1355ee67a98c},
    {"membranes", 0x2f9333425a06c108},
    {"plankton", 0xa6390ff602c8ae3a},
    {"snakes", 0x4df251630b1b7248},
};

// tests/fixtures/version-1.rec, resumed at its end.
static const Pin FIXTURE[] = {
    {"at once", 0xf33507134201e308},
    {"later", 0x8edca9d7edd21d86},
};
// clang-format on

static SlWorldDesc two_threads(void) { return (SlWorldDesc){.threads = 2, .simd = sl_simd_best()}; }

static SlWorld *run_recipe(const char *folder, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s/%s.txt", SL_SOURCE_DIR, folder, name);
    SlBuffer messages = {0};
    const SlRecipe *recipe = sl_recipe_load(path, &messages);
    require(recipe);
    sl_buffer_free(&messages);
    SlError err;
    const SlWorldDesc desc = two_threads();
    SlWorld *world = sl_world_create(&desc, recipe, SEED, &err);
    require(world);
    sl_recipe_release(recipe);
    step_world(world, STEPS);
    return world;
}

static bool holds(Pin pin, uint64_t found)
{
    if (found != pin.value) { print_error("    {\"%s\", 0x%016" PRIx64 "},\n", pin.name, found); }
    return found == pin.value;
}

static Pin pin_for(const char *name)
{
    for (int i = 0; i < SL_COUNT_OF(HASHES); i++) {
        if (strcmp(HASHES[i].name, name) == 0) { return HASHES[i]; }
    }
    return (Pin){name, 0};
}

TEST(every_bundled_recipe_has_its_hash)
{
    SlNames names = sl_folder_names(SL_SOURCE_DIR "/recipes", ".txt");
    const int recipes = names.count;
    int wrong = 0;
    for (int i = 0; i < recipes; i++) {
        SlWorld *world = run_recipe("recipes", names.names[i]);
        wrong += !holds(pin_for(names.names[i]), world_hash(world));
        sl_world_destroy(world);
    }
    sl_names_free(&names);
    if (wrong > 0) { fail_msg("%d recipes have changed or have no hash yet. " HOW_TO_UPDATE, wrong); }
    assert_int_equal(recipes, SL_COUNT_OF(HASHES));
}

// FNV-1a over the columns of --dump-particles, apart from the program's own hash so that it outlasts any change to
// that.
static uint64_t digest_of(const SlParticles *particles)
{
    uint64_t digest = 0xcbf29ce484222325;
    for (int i = 0; i < particles->count; i++) {
        const uint32_t words[] = {particles->id[i], floatBitsToUint(particles->x[i]), floatBitsToUint(particles->y[i]),
                                  floatBitsToUint(particles->vx[i]), floatBitsToUint(particles->vy[i])};
        for (int word = 0; word < SL_COUNT_OF(words); word++) { digest = (digest ^ words[word]) * 0x100000001b3; }
    }
    return digest;
}

TEST(worlds_of_particles_alone_keep_the_particles_of_release_1)
{
    int wrong = 0;
    for (int i = 0; i < SL_COUNT_OF(PARTICLES_OF_RELEASE_1); i++) {
        SlWorld *world = run_recipe("tests/fixtures/release-1", PARTICLES_OF_RELEASE_1[i].name);
        const SlFrame *frame = world_frame(world);
        wrong += !holds(PARTICLES_OF_RELEASE_1[i], digest_of(&frame->particles));
        sl_frame_release(frame);
        sl_world_destroy(world);
    }
    if (wrong > 0) { fail_msg("%d worlds have other particles than release 1.0 gave. Mend the step.", wrong); }
}

TEST(a_recording_of_version_1_resumes_to_its_hash)
{
    SlError err;
    SlReplay *replay = sl_replay_open(SL_SOURCE_DIR "/tests/fixtures/version-1.rec", &err);
    require(replay);
    const SlFrame *last = sl_replay_exact_frame(replay, sl_replay_frame_count(replay) - 1, &err);
    require(last);
    const SlWorldDesc desc = two_threads();
    SlWorld *world = sl_world_load(&desc, last->recipe, &last->state, &err);
    require(world);
    bool same = holds(FIXTURE[0], world_hash(world));
    step_world(world, STEPS);
    same &= holds(FIXTURE[1], world_hash(world));
    sl_world_destroy(world);
    sl_frame_release(last);
    sl_replay_close(replay);
    if (!same) { fail_msg("The resumed world has changed. " HOW_TO_UPDATE); }
}

static uint64_t hash_at_start(const char *lines)
{
    char text[512];
    snprintf(text, sizeof text, "window 40 30\nparticles red 3\nparticles blue 2\n%s\n", lines);
    SlWorld *world = world_from(text, SEED);
    const uint64_t hash = world_hash(world);
    sl_world_destroy(world);
    return hash;
}

TEST(every_value_that_affects_a_step_affects_the_hash)
{
    // clang-format off
    static const char *const VARIANTS[] = {
        "", "edges wrap", "law original", "law tent", "law tent 2", "friction 0.1", "friction 0.1 red",
        "friction 0.1 blue", "rule red red 1 9 1", "rule red red 2 9 1", "rule red red 1 8 1", "rule red red 1 9 2",
        "rule red blue 1 9 1", "rule blue red 1 9 1", "rule red red 1 9 1\nrule red red 1 9 1",
        "stir red 0.5", "stir blue 0.5", "stir red 0.4", "stir red 0.5\ncell 3", "stir red 0.5\ncapacity 9",
        "pour sand rect 1 2 3 4", "pour sand rect 2 1 3 4", "pour sand ring 1 2 3 4", "pour oil rect 1 2 3 4",
        "pour sand rect 1 2 3 4 0.5", "pour sand line 1 2 3 4 5", "pour sand line 1 2 3 4 6",
        "pour sand disc 1 2 3\npour oil disc 1 2 3", "pour oil disc 1 2 3\npour sand disc 1 2 3",
        "wind 1 0 disc 1 2 3", "wind 0 1 disc 1 2 3", "wind 1 0 disc 1 2 4",
        "drag red oil 0", "drag red oil 0.5", "drag blue oil 0", "drag red ice 0",
        "sense red oil 9 1", "sense red oil 5 1", "sense red oil 9 2", "sense blue oil 9 1", "sense red ice 9 1",
        "meet red oil 1 die", "meet red oil 0.5 die", "meet red oil 1 breed", "meet red oil 1 become red",
        "meet red oil 1 become blue", "meet red oil 1 make empty", "meet red oil 1 make ice", "meet red ice 1 die",
        "meet red oil 1 die\nmeet red oil 1 breed", "meet red oil 1 breed\nmeet red oil 1 die"};
    // clang-format on
    uint64_t hashes[SL_COUNT_OF(VARIANTS)];
    for (int i = 0; i < SL_COUNT_OF(VARIANTS); i++) {
        hashes[i] = hash_at_start(VARIANTS[i]);
        for (int other = 0; other < i; other++) {
            if (hashes[other] == hashes[i]) { fail_msg("'%s' hashes as '%s'", VARIANTS[i], VARIANTS[other]); }
        }
    }
    assert_int_equal(hash_at_start("stir red 0\nglow 1\ncell 5"), hashes[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bundled_recipe_has_its_hash),
        cmocka_unit_test(worlds_of_particles_alone_keep_the_particles_of_release_1),
        cmocka_unit_test(a_recording_of_version_1_resumes_to_its_hash),
        cmocka_unit_test(every_value_that_affects_a_step_affects_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
