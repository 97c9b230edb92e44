// Materials files, good and bad.
#include "dual/random.h"
#include "sand/scene.h"
#include <string.h>

// With ' for ", which is easier to read here.
static SlMaterials *parse(const char *text, SlError *err)
{
    char *json = strdup(text);
    require(json);
    for (char *quote = json; (quote = strchr(quote, '\''));) { *quote = '"'; }
    SlMaterials *materials = materials_with(json, err);
    free(json);
    return materials;
}

static uint64_t hash_of(const char *text)
{
    SlError err = {0};
    SlMaterials *materials = parse(text, &err);
    assert_string_equal(err.message, "");
    const uint64_t hash = sl_materials_hash(materials);
    sl_materials_destroy(materials);
    return hash;
}

TEST(the_bundled_materials_have_their_ids_and_their_effect_on_particles)
{
    SlError err;
    SlMaterials *materials = parse("{}", &err);
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(materials, id);
        assert_int_equal(info && !info->is_extra, id <= SL_MUD && id != 10);
        if (!info) { continue; }
        assert_true(info->description[0] && (info->group[0] || id == SL_EMPTY));
        assert_int_equal(sl_materials_find(materials, info->name), id);
        assert_int_equal(info->harm > 0, id == SL_FIRE || id == SL_LAVA || id == SL_ACID ||
                                             (info->is_extra && info->tints[0] >> 24 > 128));
    }
    assert_int_equal(sl_materials_find(materials, "FunGus"), 18);
    assert_int_equal(sl_materials_find(materials, ""), -1);
    assert_between(sl_materials_info(materials, SL_SAND)->drag, 1, 1);
    assert_between(sl_materials_info(materials, SL_WATER)->drag, 0.05, 0.5);
    assert_between(sl_materials_info(materials, SL_EMPTY)->drag, 0, 0);
    sl_materials_destroy(materials);
}

TEST(the_hash_covers_the_rules_and_not_the_look)
{
    const uint64_t plain = hash_of("{}");
    assert_int_equal(hash_of("\xef\xbb\xbf{\r\n'sand': {'color': 'FF0000', 'glow': 1, 'shimmer': 1}}\r\n"), plain);
    assert_int_not_equal(hash_of("{'sand': {'slip': 0.5}}"), plain);
    assert_int_not_equal(hash_of("{'sand': {'harm': 0.5}}"), plain);
    assert_int_not_equal(hash_of("{'wood': {'burning': null}}"), plain);
}

TEST(a_reaction_may_give_a_longer_life_than_the_material_has)
{
    Scene scene = scene_open(SIDE, SIDE, 1,
                             "{\"spark\": {\"color\": \"#ffffff\", \"lifetime\": 10},"
                             " \"wood\": {\"reactions\": [{\"with\": \"empty\", \"reach\": \"all\","
                             " \"becomes\": \"spark\", \"lifetime\": 5000}]}}");
    scene_fill(&scene, SL_WOOD, 10, 10, 5, 1);
    scene_run(&scene, 4950);
    assert_int_equal(scene_count(&scene, SL_MUD + 1), 5);
    scene_run(&scene, 100);
    assert_int_equal(scene_count(&scene, SL_MUD + 1), 0);
    scene_close(&scene);
}

TEST(a_value_that_cannot_act_as_written_is_warned_of_once)
{
    static const char *const CASES[][2] = {
        {"{'sand': {'slip': 0.003}}", "r.txt: warning: material 'sand': key 'slip': 0.003 acts as 0, since"},
        {"{'sand': {'wind': 0.02}}", "key 'wind': 0.02 acts as 0.0312"},
        {"{'sand': {'drag': 1e-9}}", "key 'drag': 1e-09 acts as 0,"},
        {"{'sand': {'harm': 1e-10}}", "key 'harm': 1e-10 acts as 0,"},
        {"{'stone': {'air': {'lift': 0.001}}}", "key 'lift': 0.001 acts as 0,"},
        {"{'oil': {'burning': {'air': {'smoke': 0.001}}}}", "material 'active oil': key 'smoke': 0.001 acts as 0,"},
        {"{'sand': {'air': {'pressure': 1.4}}}", "key 'pressure': 1.4 acts as 1,"},
        {"{'ice': {'crushed': {'blast': 0.01}}}", "key 'blast': 0.01 acts as 0,"},
        {"{'mud': {'reactions': [{'with': 'oil', 'smoke': 0.001}]}}", "reaction 1: key 'smoke': 0.001 acts as 0,"},
        {"{'mud': {'reactions': [{'with': 'oil', 'makes': 'sand', 'lifetime': 9}]}}", "'lifetime': it does nothing"},
        {"{'mud': {'lifetime': 10, 'reactions': [{'with': 'oil', 'makes': 'mud', 'lifetime': 5000}]}}",
         "material 'mud': key 'lifetime': it acts as 1 to 32,"},
        {"{'wood': {'phase': 'rubble'}}", "material 'wood': key 'phase': rubble has no second form"},
        {"{'sand': {'phase': 'rubble'}}", ""},
        {"{}", ""},
    };
    for (int i = 0; i < SL_COUNT_OF(CASES); i++) {
        SlError err;
        SlMaterials *materials = parse(CASES[i][0], &err);
        require(materials);
        SlBuffer messages = {0};
        sl_materials_add_warnings(materials, "r.txt", &messages);
        if (*CASES[i][1]) {
            require(messages.data);
            assert_contains(messages.data, CASES[i][1]);
            assert_string_equal(strchr(messages.data, '\n'), "\n");
        } else {
            assert_int_equal(messages.size, 0);
        }
        sl_buffer_free(&messages);
        sl_materials_destroy(materials);
    }
}

TEST(a_bad_file_is_refused_with_the_place_and_the_cause)
{
    static const char *const CASES[][2] = {
        {"", "mine.json:1: this is not valid JSON: it ends too soon"},
        {"{\n// salt\n}", "mine.json:2: this is not valid JSON at '// salt'"},
        {"{'sand': {'slip': '0.5'}}", "but found \"0.5\""},
        {"{\n'sand': {\n'slip': 1,\n}}", "mine.json:4: this is not valid JSON"},
        {"{} {}", "mine.json:1: this is not valid JSON"},
        {"[]", "mine.json: expected an object"},
        {"{'sand': 3}", "mine.json: material 'sand': expected an object"},
        {"{'sand': {}, 'sand': {}}", "material 'sand': it is repeated"},
        {"{'Sand': {}}", "material 'Sand': a name is up to 31 lower-case"},
        {"{'9a': {}}", "starts with a letter"},
        {"{'a2345678901234567890123456789012': {}}", "up to 31"},
        {"{'snad': {'slip': 1}}", "material 'snad': no material has this name yet"},
        {"{'snad': {'slip': 1}}", "a new one needs the key 'color'; did you mean 'sand'?"},
        {"{'sand': {'wieght': 1}}", "mine.json: material 'sand': unknown key 'wieght'; did you mean 'weight'?"},
        {"{'sand': {'slip': 1, 'slip': 1}}", "material 'sand': key 'slip' is repeated"},
        {"{'sand': {'slip': 1e999}}", "key 'slip': expected a number from 0 to 1"},
        {"{'sand': {'weight': 1.5}}", "key 'weight': expected a whole number from 0 to 255, but found 1.5"},
        {"{'sand': {'conducts': 2}}", "material 'sand': key 'conducts': expected a number from 0 to 1"},
        {"{'mud': {'temperature': -300}}", "key 'temperature': expected a number from -273 to 3000"},
        {"{'mud': {'melts': {'at': 5}}}", "key 'melts': expected the keys 'at' and 'becomes'"},
        {"{'sand': {'melts': {'becomes': 'lvaa'}}}", "key 'melts': key 'becomes': unknown material 'lvaa'"},
        {"{'sand': {'melts': {'share': 0.5}}}", "expected both the keys 'residue' and 'share'"},
        {"{'water': {'freezes': {'at': 120}}}", "material 'water': key 'at': it melts or boils at 100"},
        {"{'water': {'melts': null, 'boils': null}}", "key 'boils': it is another name for 'melts'"},
        {"{'ice': {'temperature': 5}}", "key 'temperature': it cannot start at 5"},
        {"{'mud': {'stays': true}}", "key 'stays': it needs the key 'temperature'"},
        {"{'ice': {'stays': true}}", "key 'stays': what stays at one temperature cannot melt"},
        {"{'wall': {'conducts': 1}}", "key 'conducts': how it behaves cannot change"},
        {"{'mud': {'circuit': {'role': 'diode'}}}", "key 'circuit': key 'role': unknown name 'diode'"},
        {"{'mud': {'circuit': {'steps': 9}}}", "key 'circuit': expected the key 'role'"},
        {"{'wood': {'circuit': {'role': 'wire'}}}", "key 'circuit': a wire is live in its second form"},
        {"{'mud': {'description': 3}}", "key 'description': expected a text"},
        {"{'sand': {'levels': 1}}", "key 'levels': expected true or false"},
        {"{'sand': {'phase': 'plasma'}}", "key 'phase': unknown name 'plasma'; expected one of solid, powder"},
        {"{'sand': {'color': '#12345'}}", "key 'color': expected a colour"},
        {"{'sand': {'tints': []}}", "key 'tints': expected a list of 1 to 16"},
        {"{'sand': {'lifetime': [9, 3]}}", "key 'lifetime': the shorter lifetime comes first"},
        {"{'sand': {'lifetime': [1, 2, 3]}}", "key 'lifetime': expected one number, or two"},
        {"{'sand': {'leaves': 'watr'}}", "key 'leaves': unknown material 'watr'; did you mean 'water'?"},
        {"{'sand': {'leaves': 'burning wall'}}", "wall has no burning or active form"},
        {"{'sand': {'behaviour': 'dance'}}", "key 'behaviour': unknown name 'dance'"},
        {"{'sand': {'air': {'lift': 2}}}", "key 'air': key 'lift': expected a number"},
        {"{'sand': {'burning': {'burning': {}}}}", "key 'burning': unknown key 'burning'"},
        {"{'sand': {'burning': {}, 'active': {}}}", "give only one"},
        {"{'sand': {'reactions': [{'with': 'ice'}, {'chance': 1}]}}", "key 'reactions': reaction 2: expected either"},
        {"{'sand': {'reactions': [{'with': ['ice', 4]}]}}", "reaction 1: key 'with': expected the name of a material"},
        {"{'wall': {'phase': 'powder'}}", "material 'wall': key 'phase': how it behaves cannot change"},
        {"{'stone': {'burning': {}}}", "are not for empty, wall or rubble"},
        {"{'fire': {'active': {'tints': ['000000', '000000', '000000', '000000', '000000']}}}", "more than 16"},
    };
    for (int i = 0; i < SL_COUNT_OF(CASES); i++) {
        SlError err;
        assert_null(parse(CASES[i][0], &err));
        assert_contains(err.message, CASES[i][1]);
    }
}

static void assert_errors(const char *text, const char *errors)
{
    SlError err;
    assert_null(parse(text, &err));
    assert_string_equal(err.message, errors);
}

TEST(each_bad_key_is_reported_and_nothing_that_only_follows_from_one)
{
    assert_errors("{'goo': {'colour': '#88ff22'}}",
                  "mine.json: material 'goo': unknown key 'colour'; did you mean 'color'?");
    assert_errors("{'mud': {'levels': 1, 'leaves': 'goo', 'fl0w': 1}, 'goo': {}}",
                  "mine.json: material 'mud': key 'levels': expected true or false, but found 1\n"
                  "mine.json: material 'mud': unknown key 'fl0w'; did you mean 'flow'?\n"
                  "mine.json: material 'goo': no material has this name yet, and a new one needs the key 'color'");
    assert_errors("{'mud': {}, 'mud': {}, 'ice': {}, 'ice': {}}",
                  "mine.json: material 'mud': it is repeated\nmine.json: material 'ice': it is repeated");
}

TEST(a_long_list_of_errors_is_cut_at_a_line_and_says_so)
{
    SlBuffer json = {0};
    for (int i = 0; i < 99; i++) { sl_buffer_printf(&json, "%s'key%d': 1", i ? "," : "{'mud': {", i); }
    sl_buffer_printf(&json, "}}");
    SlError err;
    assert_null(parse(json.data, &err));
    assert_contains(err.message, "unknown key 'key9'\n");
    assert_string_equal(strrchr(err.message, '\''), "'\nmine.json: more errors follow");
    sl_buffer_free(&json);
}

TEST(there_is_room_for_64_materials_and_no_more)
{
    for (int added = 43; added <= 44; added++) {
        SlBuffer json = {0};
        for (int i = 0; i < added; i++) { sl_buffer_printf(&json, "%c'm%d': {'color': '#808080'}", i ? ',' : '{', i); }
        sl_buffer_printf(&json, "}");
        SlError err = {0};
        SlMaterials *materials = parse(json.data, &err);
        assert_string_equal(err.message,
                            added == 43 ? "" : "mine.json: material 'm43': there are more than 64 materials");
        sl_materials_destroy(materials);
        sl_buffer_free(&json);
    }
}

TEST(the_example_in_the_manual_does_what_it_says)
{
    SlBuffer manual = {0};
    SlError err;
    require(sl_buffer_add_file(&manual, SL_SOURCE_DIR "/docs/materials.md", SIZE_MAX / 2, &err));
    char *json = strstr(manual.data, "```json");
    require(json && strstr(json += strlen("```json"), "```"));
    *strstr(json, "```") = 0;
    FOR_SCENES(scene, SIDE, SIDE, json)
    {
        scene_layer(&scene, SL_ICE, 0, 4);
        scene_fill(&scene, sl_materials_find(scene.materials, "salt"), 20, 40, 20, 5);
        scene_run(&scene, 200);
        assert_between(scene_count(&scene, sl_materials_find(scene.materials, "brine")), 50, 200);
        assert_between(scene_count(&scene, SL_ICE), 0, 220);
    }
    sl_buffer_free(&manual);
}

TEST(a_long_lifetime_is_kept_to)
{
    FOR_SCENES(scene, SIDE, 4, "{\"wood\": {\"lifetime\": 1000, \"leaves\": \"mud\"}}")
    {
        scene_layer(&scene, SL_WOOD, 0, 1);
        scene_run(&scene, 990);
        assert_int_equal(scene_count(&scene, SL_WOOD), SIDE);
        scene_run(&scene, 20);
        assert_int_equal(scene_count(&scene, SL_MUD), SIDE);
    }
}

TEST(any_behaviour_is_safe_on_any_material_and_spares_walls)
{
    static const char *const BEHAVIOURS[] = {"hop", "fly", "vine", "thread", "flower"};
    static const char *const ACTIONS[] = {"remember", "copy", "corrode", "lace", "tunnel", "root"};
    static const char *const REACHES[] = {"one", "sides", "all", "far"}, *const NAMES[] = {"sand", "water", "gas",
                                                                                           "stone", "ice"};
    for (uint32_t trial = 0; trial < 60; trial++) {
        char json[400];
        snprintf(
            json, sizeof json,
            "{\"%s\": {\"behaviour\": \"%s\", \"reactions\": [{\"except\": [], \"reach\": \"%s\", \"does\": \"%s\","
            " \"chance\": 0.2}, {\"with\": \"wall\", \"reach\": \"far\", \"makes\": \"empty\"}]}}",
            NAMES[trial % 5], BEHAVIOURS[sl_random(1, trial) % 5], REACHES[trial % 4], ACTIONS[trial / 4 % 6]);
        Scene scene = scene_open(33, 18, trial, json);
        scene_scatter(&scene, SL_WALL, 0, 0, 33, 18, 0.1F);
        scene_scatter(&scene, sl_materials_find(scene.materials, NAMES[trial % 5]), 0, 0, 33, 18, 0.4F);
        const int walls = scene_count(&scene, SL_WALL);
        scene_run(&scene, 40);
        assert_true(scene_count(&scene, SL_WALL) >= walls);
        scene_close(&scene);
    }
}

// dunefetch's rules, in a world of its size.
#define FOR_DUNEFETCH_SCENES(scene) FOR_SCENES(scene, 30, 30, (const char *)*state)

static int read_dunefetch(void **state)
{
    SlBuffer json = {0};
    SlError err;
    const bool ok = sl_buffer_add_file(&json, SL_SOURCE_DIR "/recipes/dunefetch.json", SIZE_MAX / 2, &err);
    *state = json.data;
    return !ok;
}

static int free_dunefetch(void **state)
{
    free(*state);
    return 0;
}

TEST(by_dunefetch_rules_oil_sinks)
{
    FOR_DUNEFETCH_SCENES(scene)
    {
        scene_layer(&scene, SL_WATER, 0, 5);
        scene_layer(&scene, SL_OIL, 5, 5);
        scene_settle(&scene, 1000);
        assert_int_equal(scene_count_in(&scene, SL_OIL, 0, 25, 30, 5), 150);
    }
}

TEST(by_dunefetch_rules_fire_stays_put_boils_water_and_is_soon_out)
{
    FOR_DUNEFETCH_SCENES(scene)
    {
        scene_fill(&scene, SL_WALL, 13, 27, 1, 3);
        scene_fill(&scene, SL_WALL, 17, 27, 1, 3);
        scene_fill(&scene, SL_WATER, 14, 29, 3, 1);
        scene_fill(&scene, SL_FIRE, 15, 28, 1, 1);
        scene_run(&scene, 1);
        assert_int_equal(scene_count(&scene, SL_STEAM), 3);
        scene_run(&scene, 3);
        assert_int_equal(scene_at(&scene, 15, 28), SL_FIRE);
        scene_run(&scene, 3);
        assert_int_equal(scene_count(&scene, SL_FIRE), 0);
        scene_run(&scene, 1500);
        assert_int_equal(scene_count(&scene, SL_WATER), 3);
    }
}

TEST(by_dunefetch_rules_fire_takes_oil_and_plant_at_a_touch_and_most_wood)
{
    static const int FUELS[] = {SL_OIL, SL_PLANT, SL_WOOD};
    for (int i = 0; i < SL_COUNT_OF(FUELS); i++) {
        FOR_SCENES(scene, 300, 3, (const char *)*state)
        {
            for (int x = 1; x < 300; x += 3) { scene_fill(&scene, SL_FIRE, x, 1, 1, 1); }
            scene_layer(&scene, FUELS[i], 0, 3);
            scene_run(&scene, 1);
            assert_between(scene_count(&scene, FUELS[i]) / 800.0, FUELS[i] == SL_WOOD ? 0.25 : 0,
                           FUELS[i] == SL_WOOD ? 0.35 : 0);
        }
    }
}

TEST(by_dunefetch_rules_fire_rarely_leaps_two_cells)
{
    Scene scene = scene_open(400, 6, 1, *state);
    int leaps = 0;
    for (int step = 0; step < 500; step++) {
        scene_layer(&scene, SL_FIRE, 0, 1);
        scene_run(&scene, 1);
        assert_int_equal(scene_count_in(&scene, SL_FIRE, 0, 4, 400, 1), 0);
        leaps += scene_count_in(&scene, SL_FIRE, 0, 3, 400, 1);
        scene_layer(&scene, SL_EMPTY, 1, 5);
    }
    assert_between(leaps, 1, 25); // 3 in 8 of one in 10,000
    scene_close(&scene);
}

TEST(by_dunefetch_rules_plants_grow_dry)
{
    FOR_DUNEFETCH_SCENES(scene)
    {
        scene_layer(&scene, SL_PLANT, 0, 1);
        scene_run(&scene, 500);
        assert_between(scene_count(&scene, SL_PLANT), 45, 130);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bundled_materials_have_their_ids_and_their_effect_on_particles),
        cmocka_unit_test(the_hash_covers_the_rules_and_not_the_look),
        cmocka_unit_test(a_reaction_may_give_a_longer_life_than_the_material_has),
        cmocka_unit_test(a_value_that_cannot_act_as_written_is_warned_of_once),
        cmocka_unit_test(a_bad_file_is_refused_with_the_place_and_the_cause),
        cmocka_unit_test(each_bad_key_is_reported_and_nothing_that_only_follows_from_one),
        cmocka_unit_test(a_long_list_of_errors_is_cut_at_a_line_and_says_so),
        cmocka_unit_test(there_is_room_for_64_materials_and_no_more),
        cmocka_unit_test(the_example_in_the_manual_does_what_it_says),
        cmocka_unit_test(a_long_lifetime_is_kept_to),
        cmocka_unit_test(any_behaviour_is_safe_on_any_material_and_spares_walls),
        cmocka_unit_test(by_dunefetch_rules_oil_sinks),
        cmocka_unit_test(by_dunefetch_rules_fire_stays_put_boils_water_and_is_soon_out),
        cmocka_unit_test(by_dunefetch_rules_fire_takes_oil_and_plant_at_a_touch_and_most_wood),
        cmocka_unit_test(by_dunefetch_rules_fire_rarely_leaps_two_cells),
        cmocka_unit_test(by_dunefetch_rules_plants_grow_dry),
    };
    return cmocka_run_group_tests(tests, read_dunefetch, free_dunefetch);
}
