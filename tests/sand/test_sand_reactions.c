// What the bundled materials do to each other.
#include "sand/scene.h"

TEST(a_wall_shelf_stays_whole_under_everything)
{
    FOR_SQUARE_SCENES(scene)
    {
        static const int LOAD[] = {SL_SAND, SL_LAVA, SL_ACID, SL_FIRE, SL_ROCKET, SL_WATER, SL_PLANT, SL_DUST};
        scene_layer(&scene, SL_WALL, 20, 2);
        for (int i = 0; i < SL_COUNT_OF(LOAD); i++) { scene_fill(&scene, LOAD[i], 8 * i, 30, 8, 12); }
        scene_run(&scene, 500);
        assert_int_equal(scene_count(&scene, SL_WALL), 2 * SIDE);
        assert_int_equal(scene_count_in(&scene, SL_EMPTY, 0, SIDE - 20, SIDE, 20), 20 * SIDE);
    }
}

TEST(a_gas_fire_takes_the_whole_world)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_FIRE, 30, 30, 4, 4);
        scene_layer(&scene, SL_GAS, 0, SIDE);
        scene_run(&scene, 150);
        assert_between(scene_count(&scene, SL_GAS), 0, 0.05 * SIDE * SIDE);
    }
}

TEST(a_cloner_copies_what_first_touched_it)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_CLONER, 16, 10, 1, 1);
        scene_fill(&scene, SL_WALL, 16, 9, 1, 1);
        scene_run(&scene, 200);
        assert_int_equal(scene_count(&scene, SL_EMPTY), SIDE * SIDE - 2);
        scene_fill(&scene, SL_CLONER, 40, 10, 1, 1);
        scene_fill(&scene, SL_SAND, 40, 9, 1, 1);
        scene_run(&scene, 200);
        assert_between(scene_count(&scene, SL_SAND), 80, 160);
        scene_fill(&scene, SL_MUD, 40, 5, 1, 1);
        scene_run(&scene, 50);
        assert_int_equal(scene_count(&scene, SL_MUD), 1);
    }
}

TEST(a_flame_burns_out)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_FIRE, 32, 32, 1, 1);
        scene_run(&scene, 40);
        assert_int_equal(scene_count(&scene, SL_FIRE), 1);
        scene_run(&scene, 50);
        assert_int_equal(scene_count(&scene, SL_EMPTY), SIDE * SIDE);
    }
}

TEST(water_puts_out_fire)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_scatter(&scene, SL_FIRE, 0, 54, SIDE, 10, 0.2F);
        scene_layer(&scene, SL_WATER, 0, 40);
        const int flames = scene_count(&scene, SL_FIRE), water = scene_count(&scene, SL_WATER);
        scene_run(&scene, 15);
        assert_between(scene_count(&scene, SL_FIRE), 0, flames / 10.0); // some ride up in the steam
        assert_int_equal(scene_count(&scene, SL_WATER) + scene_count(&scene, SL_STEAM), water);
    }
}

static void light_wood(Scene *scene)
{
    scene_fill(scene, SL_WOOD, 27, 54, 10, 10);
    scene_fill(scene, SL_FIRE, 25, 51, 14, 3);
    scene_run(scene, 80);
    assert_int_equal(scene_count(scene, SL_WOOD), 100);
}

TEST(wood_smoulders_away)
{
    FOR_SQUARE_SCENES(scene)
    {
        light_wood(&scene);
        scene_run(&scene, 920);
        assert_int_equal(scene_count(&scene, SL_WOOD), 0);
    }
}

TEST(water_saves_burning_wood)
{
    FOR_SQUARE_SCENES(scene)
    {
        light_wood(&scene);
        scene_layer(&scene, SL_WATER, 0, 20);
        scene_run(&scene, 400);
        assert_between(scene_count(&scene, SL_WOOD), 80, 100);
    }
}

TEST(lava_under_water_grows_a_crust_and_loses_no_water)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_LAVA, 0, 4);
        scene_layer(&scene, SL_WATER, 4, 4);
        scene_run(&scene, 200);
        assert_between(scene_count(&scene, SL_STONE), SIDE, 4 * SIDE);
        assert_int_equal(scene_count(&scene, SL_LAVA) + scene_count(&scene, SL_STONE), 4 * SIDE);
        assert_between(scene_count(&scene, SL_STEAM), SIDE, 4 * SIDE);
        assert_int_equal(scene_count(&scene, SL_WATER) + scene_count(&scene, SL_STEAM), 4 * SIDE);
    }
}

TEST(lava_melts_ice_and_sets)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_ICE, 0, 4);
        scene_layer(&scene, SL_LAVA, 4, 4);
        scene_run(&scene, 100);
        assert_between(scene_count(&scene, SL_ICE), 0, 179);
        assert_between(scene_count(&scene, SL_STONE), 81, 256);
    }
}

TEST(a_plant_drinks_a_pool)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_PLANT, 30, 62, 4, 2);
        scene_layer(&scene, SL_WATER, 0, 10);
        scene_run(&scene, 600);
        assert_between(scene_count(&scene, SL_PLANT), 91, 320);
        assert_between(scene_count(&scene, SL_WATER), 0, 29);
    }
}

TEST(a_plant_drinks_nothing_through_a_diagonal_wall)
{
    FOR_SQUARE_SCENES(scene)
    {
        for (int i = 0; i < SIDE; i++) {
            scene_fill(&scene, SL_WALL, i, i, 1, 1);
            if (i % 3 == 0 && i + 1 < SIDE) { scene_fill(&scene, SL_PLANT, i + 1, i, 1, 1); }
        }
        scene_fill(&scene, SL_WATER, 0, 0, SIDE, SIDE);
        scene_run(&scene, 200);
        for (int row = 1; row < SIDE; row++) {
            assert_int_equal(scene_count_in(&scene, SL_WATER, 0, row, row, 1), row);
        }
    }
}

TEST(a_plant_climbs_a_post_without_harming_it)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_WOOD, 27, 44, 10, 20);
        scene_fill(&scene, SL_PLANT, 26, FLOOR, 1, 1);
        scene_run(&scene, 1500);
        assert_between(scene_extent(&scene, SL_PLANT).top, 42, 43);
        assert_int_equal(scene_count(&scene, SL_WOOD), 200);
    }
}

TEST(a_hanging_plant_drops_vines_that_end)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_PLANT, 60, 1);
        scene_run(&scene, 600);
        assert_between(scene_extent(&scene, SL_PLANT).height, 10, 40);
    }
}

TEST(acid_is_spent_on_wood_and_keeps_on_wall)
{
    for (int on_wall = 0; on_wall < 2; on_wall++) {
        FOR_SQUARE_SCENES(scene)
        {
            scene_layer(&scene, on_wall ? SL_WALL : SL_WOOD, 0, 30);
            scene_fill(&scene, SL_ACID, 27, 29, 10, 5);
            scene_run(&scene, 500);
            assert_int_equal(scene_count(&scene, SL_ACID), on_wall ? 50 : 0);
            if (!on_wall) { assert_between(30 * SIDE - scene_count(&scene, SL_WOOD), 50, 75); }
        }
    }
}

static void drop_ten(Scene *scene, int material, int bed)
{
    scene_layer(scene, bed, 0, 10);
    for (int i = 0; i < 10; i++) { scene_fill(scene, material, 5 + 6 * i, 50, 1, 1); }
}

TEST(mites_eat_wood)
{
    FOR_SQUARE_SCENES(scene)
    {
        drop_ten(&scene, SL_MITE, SL_WOOD);
        scene_run(&scene, 500);
        assert_between(640 - scene_count(&scene, SL_WOOD), 201, 640);
    }
}

TEST(mites_drown)
{
    FOR_SQUARE_SCENES(scene)
    {
        drop_ten(&scene, SL_MITE, SL_WATER);
        scene_run(&scene, 300);
        assert_int_equal(scene_count(&scene, SL_MITE), 0);
    }
}

TEST(mites_breed_in_dust)
{
    FOR_SQUARE_SCENES(scene)
    {
        drop_ten(&scene, SL_MITE, SL_DUST);
        scene_run(&scene, 200);
        assert_between(scene_count(&scene, SL_MITE), 41, 200);
        assert_between(scene_count(&scene, SL_DUST), 0, 160);
    }
}

TEST(mites_hop_up_to_nine_cells)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_MITE, 32, FLOOR, 1, 1);
        int highest = 0;
        for (int step = 0; step < 600; step++) {
            scene_run(&scene, 1);
            highest = SL_MAX(highest, FLOOR - scene_extent(&scene, SL_MITE).top);
        }
        assert_between(highest, 7, 9);
    }
}

TEST(an_oil_slick_burns_away)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_OIL, 0, 4);
        scene_layer(&scene, SL_FIRE, 4, 1);
        scene_run(&scene, 250);
        assert_int_equal(scene_count(&scene, SL_OIL), 0);
    }
}

TEST(rockets_leave_trails_of_what_primed_them)
{
    FOR_SQUARE_SCENES(scene)
    {
        drop_ten(&scene, SL_ROCKET, SL_WOOD);
        scene_run(&scene, 500);
        assert_int_equal(scene_count(&scene, SL_ROCKET), 0);
        assert_between(scene_count(&scene, SL_WOOD) - 640, 21, 1000);
    }
}

TEST(rockets_lie_still_on_the_bare_floor)
{
    FOR_SQUARE_SCENES(scene)
    {
        drop_ten(&scene, SL_ROCKET, SL_EMPTY);
        scene_run(&scene, 500);
        assert_int_equal(scene_count_in(&scene, SL_ROCKET, 0, FLOOR, SIDE, 1), 10);
    }
}

TEST(fungus_films_over_a_wall)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_layer(&scene, SL_WALL, 0, 10);
        scene_fill(&scene, SL_FUNGUS, 32, 53, 1, 1);
        scene_run(&scene, 2000);
        assert_int_equal(scene_extent(&scene, SL_FUNGUS).width, SIDE);
        assert_int_equal(scene_count(&scene, SL_WALL), 640);
    }
}

TEST(weak_fungus_does_not_grow_on_ice)
{
    FOR_SQUARE_SCENES(scene)
    {
        sl_sand_set_ambient(scene.sand, -5);
        scene_layer(&scene, SL_ICE, 0, 10);
        sl_sand_import(scene.sand, 32, 53, SL_FUNGUS, 110, 0);
        scene_run(&scene, 2000);
        assert_int_equal(scene_count(&scene, SL_FUNGUS), 1);
    }
}

TEST(fungus_tunnels_into_wood_from_a_crack)
{
    FOR_SQUARE_SCENES(scene)
    {
        scene_fill(&scene, SL_FUNGUS, 32, 44, 1, 10);
        scene_fill(&scene, SL_WOOD, 22, 44, 20, 20);
        scene_run(&scene, 1000);
        assert_between(scene_count(&scene, SL_WOOD), 100, 387);
    }
}

TEST(seeds_flower_on_sand_and_not_on_wall)
{
    for (int on_wall = 0; on_wall < 2; on_wall++) {
        FOR_SQUARE_SCENES(scene)
        {
            scene_layer(&scene, on_wall ? SL_WALL : SL_SAND, 0, 10);
            for (int i = 0; i < 5; i++) { scene_fill(&scene, SL_SEED, 8 + 12 * i, 50, 1, 1); }
            scene_run(&scene, 600);
            const Extent petals = scene_extent(&scene, SL_SEED);
            assert_between(scene_count(&scene, SL_PLANT), on_wall ? 0 : 31, on_wall ? 0 : 200);
            assert_between(petals.count, on_wall ? 5 : 61, on_wall ? 5 : 200);
            assert_between(54 - petals.top, on_wall ? 1 : 12, on_wall ? 1 : 40);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_shelf_stays_whole_under_everything),
        cmocka_unit_test(a_gas_fire_takes_the_whole_world),
        cmocka_unit_test(a_cloner_copies_what_first_touched_it),
        cmocka_unit_test(a_flame_burns_out),
        cmocka_unit_test(water_puts_out_fire),
        cmocka_unit_test(wood_smoulders_away),
        cmocka_unit_test(water_saves_burning_wood),
        cmocka_unit_test(lava_under_water_grows_a_crust_and_loses_no_water),
        cmocka_unit_test(lava_melts_ice_and_sets),
        cmocka_unit_test(a_plant_drinks_a_pool),
        cmocka_unit_test(a_plant_drinks_nothing_through_a_diagonal_wall),
        cmocka_unit_test(a_plant_climbs_a_post_without_harming_it),
        cmocka_unit_test(a_hanging_plant_drops_vines_that_end),
        cmocka_unit_test(acid_is_spent_on_wood_and_keeps_on_wall),
        cmocka_unit_test(mites_eat_wood),
        cmocka_unit_test(mites_drown),
        cmocka_unit_test(mites_breed_in_dust),
        cmocka_unit_test(mites_hop_up_to_nine_cells),
        cmocka_unit_test(an_oil_slick_burns_away),
        cmocka_unit_test(rockets_leave_trails_of_what_primed_them),
        cmocka_unit_test(rockets_lie_still_on_the_bare_floor),
        cmocka_unit_test(fungus_films_over_a_wall),
        cmocka_unit_test(weak_fungus_does_not_grow_on_ice),
        cmocka_unit_test(fungus_tunnels_into_wood_from_a_crack),
        cmocka_unit_test(seeds_flower_on_sand_and_not_on_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
