// What holds for any recipe with creatures.
#include "support/testing.h"

#include "creatures/random_recipe.h"
#include "frame/creatures.h"
#include "record/story.h"
#include "support/dice.h"
#include "world/plain_backend.h"
#include <math.h>

static SlWorld *random_world(uint32_t seed, SlWorldDesc desc)
{
    SlBuffer text = random_creature_recipe(seed);
    desc.undo_memory = 1 << 24;
    SlWorld *world = world_with(&desc, text.data, seed);
    sl_buffer_free(&text);
    return world;
}

static SlWorldDesc fastest(void) { return (SlWorldDesc){.threads = 1, .simd = sl_simd_best()}; }

// The plain back end also shuffles the particles before every step.
TEST(every_instruction_set_gives_the_hash_of_the_all_pairs_loop)
{
    int bonds = 0, births = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        SlError err;
        SlWorld *plain = random_world(seed, fastest());
        require(sl_world_set_backend(plain, plain_backend_create(), &err));
        step_world(plain, 15);
        for (SlSimd simd = SL_SIMD_BASELINE; simd <= sl_simd_best(); simd++) {
            SlWorld *fast = random_world(seed, (SlWorldDesc){.threads = 1 + (int)simd % 3, .simd = simd});
            step_world(fast, 15);
            if (world_hash(fast) != world_hash(plain)) {
                fail_msg("seed %u differs with instruction set %d", seed, simd);
            }
            sl_world_destroy(fast);
        }
        const SlFrame *frame = world_frame(plain);
        for (int i = 0; i < frame->particles.count; i++) {
            bonds += sl_creature_held(frame, i) >= 0;
            births += frame->particles.id[i] >= 300;
        }
        sl_frame_release(frame);
        sl_world_destroy(plain);
    }
    assert_true(bonds > 500 && births > 500);
}

TEST(a_crowd_that_threads_share_has_one_hash)
{
    static const char *const TEXT =
        "window 500 400\nedges wrap\nfriction 0.2\nparticles red 6000\nparticles blue 6000\nswim red 0.1 0.3\n"
        "energy red 10 0.3\nenergy blue 10 -0.5\nbond blue blue 3 0.3 2\ngene blue hue 0.1\ntouch blue red 3 0.1 die "
        "feed 1\n"
        "touch blue blue 8 0.5 join\nwhen blue above 18 0.2 breed\n";
    uint64_t hashes[3];
    for (int i = 0; i < 3; i++) {
        SlWorld *world = world_with(&(SlWorldDesc){.threads = 1 + 2 * i, .simd = sl_simd_best()}, TEXT, 1);
        step_world(world, 25);
        hashes[i] = world_hash(world);
        assert_int_equal(hashes[i], hashes[0]);
        sl_world_destroy(world);
    }
}

static int64_t energy_held(const SlFrame *frame)
{
    int64_t sum = 0;
    for (int i = 0; frame->particles.energy && i < frame->particles.count; i++) { sum += frame->particles.energy[i]; }
    return sum;
}

// From the recipe alone, in the step's own arithmetic.
static int64_t energy_to_burn(const SlFrame *frame)
{
    const SlRecipe *recipe = frame->recipe;
    int64_t sum = 0;
    for (int i = 0; i < frame->particles.count; i++) {
        const int species = frame->particles.species[i];
        if (recipe->species[species].energy == 0) { continue; }
        float upkeep = recipe->species[species].burn;
        for (int slot = 0; slot < recipe->trait_count; slot++) {
            const SlGene *gene = sl_recipe_gene(recipe, species, slot);
            if (!gene) { continue; }
            const float value = gene->from + (gene->to - gene->from) / 255 * (float)sl_creature_level(frame, i, slot);
            upkeep += gene->cost * value * value;
        }
        sum += SL_MIN((int64_t)(upkeep * SL_ENERGY_UNITS), (int64_t)frame->particles.energy[i]);
    }
    return sum;
}

static void assert_sound_bodies_and_no_immortals(const SlFrame *frame)
{
    uint32_t *holders = calloc((size_t)frame->particles.count + 1, sizeof *holders);
    require(holders);
    for (int i = 0; i < frame->particles.count; i++) {
        const int held = sl_creature_held(frame, i);
        assert_false(sl_creature_energy(frame, i) == 0);
        if (held < 0) { continue; }
        assert_int_not_equal(sl_creature_held(frame, held), i);
        assert_true(++holders[held] <= frame->particles.holders[held] && frame->particles.holders[held] <= 4);
    }
    free(holders);
}

TEST(the_energy_ledger_balances_exactly_and_bodies_stay_sound)
{
    int64_t all_gained = 0, all_lost = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        SlWorld *world = random_world(seed, fastest());
        const SlFrame *frame = world_frame(world);
        const int64_t start = energy_held(frame);
        int64_t burned = 0;
        for (int step = 0; step < 80; step++) {
            burned += energy_to_burn(frame);
            sl_frame_release(frame);
            step_world(world, 1);
            frame = world_frame(world);
            const SlEnergyLedger ledger = sl_world_info(world).ledger;
            assert_int_equal(start + ledger.gained - burned - ledger.lost, energy_held(frame));
            assert_true(frame->particle_count <= SL_MAX(frame->recipe->capacity, 304));
            assert_sound_bodies_and_no_immortals(frame);
        }
        all_gained += sl_world_info(world).ledger.gained;
        all_lost += sl_world_info(world).ledger.lost;
        sl_frame_release(frame);
        sl_world_destroy(world);
    }
    assert_true(all_gained > 0 && all_lost > 0);
}

TEST(a_world_goes_on_the_same_after_saving_and_after_an_undo)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        SlWorld *world = random_world(seed, fastest());
        step_world(world, 20);
        const SlFrame *frame = world_frame(world);
        SlError err;
        SlWorld *loaded = sl_world_load(&(SlWorldDesc){.threads = 1}, frame->recipe, &frame->state, &err);
        require(loaded);
        command_world(world, (SlCommand){.kind = SL_COMMAND_CHECKPOINT});
        command_world(world, (SlCommand){SL_COMMAND_REMOVE, .swarm = {20, 20, 25, .species = -1}});
        step_world(world, 3);
        command_world(world, (SlCommand){.kind = SL_COMMAND_UNDO});
        step_world(world, 20);
        step_world(loaded, 20);
        assert_int_equal(world_hash(loaded), world_hash(world));
        sl_frame_release(frame);
        sl_world_destroy(loaded);
        sl_world_destroy(world);
    }
}

TEST(a_damaged_state_is_refused_or_harmless)
{
    SlWorld *world = random_world(1, fastest());
    step_world(world, 20);
    const SlFrame *frame = world_frame(world);
    Dice dice = {1, 0};
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
        SlBuffer damaged = {0};
        sl_buffer_add(&damaged, frame->state.data, frame->state.size);
        damaged.data[roll_int(&dice, (int)damaged.size / 2, (int)damaged.size - 1)] ^= (char)(1 << trial % 8);
        SlError err;
        SlWorld *loaded =
            sl_world_load(&(SlWorldDesc){.threads = 1, .simd = sl_simd_best()}, frame->recipe, &damaged, &err);
        refused += !loaded;
        if (loaded) { step_world(loaded, 2); }
        sl_world_destroy(loaded);
        sl_buffer_free(&damaged);
    }
    assert_in_range(refused, 20, 200);
    sl_frame_release(frame);
    sl_world_destroy(world);
}

// An undo in the middle brings old ids back among the new.
TEST(a_recording_replays_every_column_exactly_and_in_any_order)
{
    enum { FRAMES = 70 };
    for (uint32_t seed = 0; seed < 4; seed++) {
        SlWorld *world = random_world(seed, fastest());
        const SlFrame *frames[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            SlError err;
            if (i == 10 || i == 30) {
                command_world(world, (SlCommand){.kind = i == 10 ? SL_COMMAND_CHECKPOINT : SL_COMMAND_UNDO});
            }
            step_world(world, i % 9 != 8);
            require((frames[i] = sl_world_frame(world, SL_FRAME_PARTICLES, &err)));
        }
        SlReplay *replay = open_replay(record_frames("creatures.rec", frames, FRAMES).text);
        for (int turn = 0; turn < 2 * FRAMES; turn++) {
            const int number = turn < FRAMES ? turn : turn * 37 % FRAMES;
            const SlFrame *played = frame_at(replay, number);
            const SlParticles *expected = &frames[number]->particles;
            assert_int_equal(played->particles.count, expected->count);
            for (int column = SL_COLUMN_ID; column < SL_COLUMN_COUNT; column++) {
                if (!expected->columns[column] || expected->count == 0) { continue; }
                assert_memory_equal(played->particles.columns[column], expected->columns[column],
                                    (size_t)expected->count * sl_columns[column].size);
            }
            sl_frame_release(played);
        }
        sl_replay_close(replay);
        for (int i = 0; i < FRAMES; i++) { sl_frame_release(frames[i]); }
        sl_world_destroy(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_hash_of_the_all_pairs_loop),
        cmocka_unit_test(a_crowd_that_threads_share_has_one_hash),
        cmocka_unit_test(the_energy_ledger_balances_exactly_and_bodies_stay_sound),
        cmocka_unit_test(a_world_goes_on_the_same_after_saving_and_after_an_undo),
        cmocka_unit_test(a_damaged_state_is_refused_or_harmless),
        cmocka_unit_test(a_recording_replays_every_column_exactly_and_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
