// Recipes that name a bundled file, copied, saved, pasted and recorded. The scratch folder is the working directory.
#include "recipe/edit.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include <unistd.h>

#define VOLCANO "window 9 9\nmaterials volcano.json\n"
static const char bare_line[] = "\nmaterials volcano.json";

static int start_without_own_file(void **state)
{
    (void)state;
    sl_file_remove(scratch_path("volcano.json").text);
    return chdir(scratch_path("").text);
}

static void add_own_file(void) { scratch_file("volcano.json", "{\"mine\": {\"color\": \"#123456\"}}"); }

static SlRecipe *load(const char *path)
{
    SlBuffer messages = {0};
    SlRecipe *recipe = sl_recipe_load(path, &messages);
    if (!recipe) { fail_msg("%s", messages.data); }
    require(recipe);
    sl_buffer_free(&messages);
    return recipe;
}

static SlRecipe *load_bundled(void) { return load(sl_bundled_path("recipes/volcano.txt").text); }

// Releases the recipe, and returns it as a recording would.
static SlRecipe *recorded(SlRecipe *recipe)
{
    SlBuffer pack = {0};
    SlError err;
    sl_recipe_pack(recipe, &pack);
    SlRecipe *unpacked = sl_recipe_unpack(pack.data, pack.size, &err);
    require(unpacked);
    assert_same_recipe(recipe, unpacked);
    sl_recipe_release(recipe);
    sl_buffer_free(&pack);
    return unpacked;
}

static void assert_pastes_back(const SlRecipe *recipe, const char *part_of_text)
{
    SlBuffer text = {0}, messages = {0};
    sl_recipe_write(recipe, &text);
    assert_contains(text.data, part_of_text);
    SlRecipe *pasted = sl_recipe_paste(recipe, text.data, text.size, &messages);
    require(pasted);
    assert_same_recipe(recipe, pasted);
    sl_recipe_release(pasted);
    sl_buffer_free(&text);
    sl_buffer_free(&messages);
}

static void assert_loads_back(const SlRecipe *recipe, const char *part_of_text)
{
    SlBuffer text = {0};
    SlError err;
    require(sl_recipe_save(recipe, "saved.txt", &err) &&
            sl_buffer_add_file(&text, "saved.txt", SL_MAX_RECIPE_BYTES, &err));
    assert_contains(text.data, part_of_text);
    SlRecipe *saved = load("saved.txt");
    assert_same_recipe(recipe, saved);
    sl_recipe_release(saved);
    sl_buffer_free(&text);
}

TEST(a_bare_name_is_looked_for_beside_the_recipe_and_then_among_the_bundled_files)
{
    SlRecipe *bundled = load_bundled(), *copy = parse_valid(VOLCANO);
    assert_int_equal(sl_materials_hash(copy->materials), sl_materials_hash(bundled->materials));
    assert_refused("window 9 9\nmaterials ./volcano.json", "volcano.json: cannot read");
    assert_refused("window 9 9\nmaterials none.json", scratch_path("none.json: cannot read").text);
    add_own_file();
    sl_recipe_release(parse_valid(VOLCANO "fill mine disc 1 1 1"));
    sl_recipe_release(copy);
    sl_recipe_release(bundled);
}

TEST(the_place_of_a_file_that_would_hide_a_bundled_one_is_an_input)
{
    SlRecipe *recipe = parse_valid(VOLCANO);
    assert_true(sl_same_file(sl_recipe_input(recipe, 1), sl_bundled_path("recipes/volcano.json").text));
    assert_true(sl_same_file(sl_recipe_input(recipe, 2), "volcano.json"));
    assert_null(sl_recipe_input(recipe, 3));
    sl_recipe_release(recipe);
}

TEST(a_bundled_file_is_copied_and_saved_by_its_bare_name)
{
    SlRecipe *recipes[] = {load_bundled(), recorded(load_bundled())};
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) {
        assert_pastes_back(recipes[i], bare_line);
        assert_loads_back(recipes[i], bare_line);
        sl_recipe_release(recipes[i]);
    }
}

TEST(another_file_of_that_name_does_not_take_the_place_of_a_bundled_one)
{
    add_own_file();
    SlRecipe *recipe = load_bundled();
    assert_pastes_back(recipe, bare_line);
    assert_loads_back(recipe, sl_path_from_root(sl_bundled_path("recipes/volcano.json").text).text);
    recipe = recorded(recipe);
    assert_loads_back(recipe, "materials saved.txt.1.json");
    sl_recipe_release(recipe);
}

TEST(a_bundled_file_does_not_take_the_place_of_another_of_that_name)
{
    add_own_file();
    SlRecipe *recipe = parse_valid(VOLCANO);
    assert_pastes_back(recipe, sl_path_from_root("volcano.json").text);
    assert_loads_back(recipe, bare_line);
    recipe = recorded(recipe);
    assert_pastes_back(recipe, "materials ./volcano.json");
    require(sl_file_remove("volcano.json"));
    assert_loads_back(recipe, "materials saved.txt.");
    sl_recipe_release(recipe);
}

int main(void)
{
#define SHARING_TEST(name) cmocka_unit_test_setup(name, start_without_own_file)
    const struct CMUnitTest tests[] = {
        SHARING_TEST(a_bare_name_is_looked_for_beside_the_recipe_and_then_among_the_bundled_files),
        SHARING_TEST(the_place_of_a_file_that_would_hide_a_bundled_one_is_an_input),
        SHARING_TEST(a_bundled_file_is_copied_and_saved_by_its_bare_name),
        SHARING_TEST(another_file_of_that_name_does_not_take_the_place_of_a_bundled_one),
        SHARING_TEST(a_bundled_file_does_not_take_the_place_of_another_of_that_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
