// Writing and packing recipes, and the files that they name.
#include "dual/random.h"
#include "recipe/edit.h"
#include "recipe/recipes.h"
#include "support/testing.h"
#include "text/value.h"
#include <cJSON.h>
#include <png.h>
#include <string.h>
#include <unistd.h>

static const char slime[] = "{\"slime\": {\"color\": \"#20c060\", \"phase\": \"liquid\", \"weight\": 50}}";

typedef struct Png {
    int width, height, color_type, depth, interlace;
    const void *rows; // packed, with no gaps
    const png_color *palette;
} Png;

// The gamma is one that a colour-managing reader would correct for.
static void write_png(const char *name, Png image)
{
    FILE *file = fopen(scratch_path(name).text, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    require(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, image.width, image.height, image.depth, image.color_type, image.interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (image.palette) { png_set_PLTE(png, info, image.palette, 2); }
    png_write_info(png, info);
    const int rows = png_set_interlace_handling(png) * image.height;
    for (int row = 0; row < rows; row++) {
        png_write_row(png, (png_const_bytep)image.rows + row % image.height * png_get_rowbytes(png, info));
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void assert_first_image(const char *text, const uint8_t *materials, size_t count)
{
    SlRecipe *recipe = parse_valid(text);
    assert_int_equal(recipe->columns * recipe->rows, count);
    assert_memory_equal(recipe->layers[0].image->materials, materials, count);
    sl_recipe_release(recipe);
}

TEST(every_kind_of_png_loads_without_colour_correction)
{
    const png_color palette[] = {{SL_SAND, 0, 0}, {SL_WATER, 0, 0}};
    const Png images[] = {
        {2, 1, PNG_COLOR_TYPE_GRAY, 8, 0, (uint8_t[]){2, 3}, NULL},
        {2, 1, PNG_COLOR_TYPE_GRAY, 16, 0, (uint8_t[]){2, 2, 3, 3}, NULL},
        {2, 1, PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, (uint8_t[]){2, 255, 3, 255}, NULL},
        {2, 1, PNG_COLOR_TYPE_PALETTE, 1, 0, (uint8_t[]){0x40}, palette},
        {2, 1, PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7, (uint8_t[]){2, 0, 0, 3, 0, 0}, NULL},
        {2, 1, PNG_COLOR_TYPE_RGBA, 16, 0, (uint8_t[]){2, 2, 0, 0, 0, 0, 9, 9, 3, 3, 0, 0, 0, 0, 9, 9}, NULL},
    };
    for (int i = 0; i < SL_COUNT_OF(images); i++) {
        write_png("Some #1.png", images[i]);
        assert_first_image("window 4 2\ncells \"Some #1.png\" # quoted", (uint8_t[]){SL_SAND, SL_WATER}, 2);
    }
}

TEST(a_picture_takes_the_nearest_materials_and_keeps_its_proportions)
{
    SlRecipe *plain = parse_valid("window 1 1");
    const uint32_t lava = sl_materials_info(plain->materials, SL_LAVA)->color ^ 0x010101;
    const uint8_t pixels[] = {lava >> 16, lava >> 8, lava, 255, lava >> 16, lava >> 8, lava, 0};
    write_png("p.png", (Png){1, 2, PNG_COLOR_TYPE_RGBA, 8, 0, pixels, NULL});
    const uint8_t expected[16] = {0, SL_LAVA, SL_LAVA, 0, 0, SL_LAVA, SL_LAVA, 0};
    assert_first_image("window 4 4\npicture p.png\ncell 1", expected, sizeof expected);
    sl_recipe_release(plain);
}

TEST(a_cell_image_keeps_its_state_and_counts_unknown_ids)
{
    write_png("c.png", (Png){3, 1, PNG_COLOR_TYPE_RGB, 8, 0, (uint8_t[]){10, 1, 1, 5, 6, 7, 200, 1, 1}, NULL});
    SlBuffer messages = messages_of("window 6 2\ncells c.png", true);
    assert_contains(messages.data, "r.txt:2: warning: ");
    assert_contains(messages.data, "2 cells with an unknown material id");
    SlRecipe *recipe = parse_valid("window 6 2\ncells c.png");
    const SlCellImage *image = recipe->layers[0].image;
    assert_memory_equal(image->materials, ((uint8_t[]){0, SL_CLONER, 0}), 3);
    assert_true(image->shades[1] == 6 && image->states[1] == 7);
    sl_recipe_release(recipe);
    sl_buffer_free(&messages);
}

// A cup one pixel thick, on odd and even rows and columns, that holds a grain of sand.
enum { CUP = 30 };
static void write_cup(const char *name, const uint8_t wall[4], const uint8_t sand[4])
{
    uint8_t pixels[CUP][CUP][4] = {0};
    for (int i = 4; i <= 25; i++) {
        memcpy(pixels[i][4], wall, 4);
        memcpy(pixels[i][25], wall, 4);
        memcpy(pixels[24][i], wall, 4);
    }
    memcpy(pixels[12][12], sand, 4);
    write_png(name, (Png){CUP, CUP, PNG_COLOR_TYPE_RGBA, 8, 0, pixels, NULL});
}

static int count_cells(const SlRecipe *recipe, int material)
{
    int count = 0;
    for (int i = 0; i < recipe->columns * recipe->rows; i++) {
        count += recipe->layers[0].image->materials[i] == material;
    }
    return count;
}

static SlRecipe *unpack_valid(const SlBuffer *pack, size_t size)
{
    SlError err;
    SlRecipe *recipe = sl_recipe_unpack(pack->data, size, &err);
    require(recipe);
    return recipe;
}

TEST(a_cell_image_loses_no_cell_by_default_and_a_stored_world_keeps_its_grid)
{
    write_cup("cup.png", (uint8_t[]){SL_WALL, 0, 0, 255}, (uint8_t[]){SL_SAND, 0, 0, 255});
    SlRecipe *recipe = parse_valid("window 30 30\ncells cup.png"), *roomy = parse_valid("window 60 60\ncells cup.png");
    assert_true(recipe->cell == 1 && count_cells(recipe, SL_WALL) == 64 && count_cells(recipe, SL_SAND) == 1);
    assert_true(roomy->cell == 2 && count_cells(roomy, SL_WALL) == 64);
    SlBuffer pack = {0};
    sl_recipe_pack(recipe, &pack);
    SlRecipe *stored = unpack_valid(&pack, pack.size), *older = unpack_valid(&pack, pack.size - sizeof(uint32_t));
    assert_true(stored->cell == 1 && older->cell == 2);
    assert_true(sl_recipe_set(older, "glow 1") && older->cell == 2);
    assert_true(sl_recipe_set(recipe, "cell 3") && recipe->layers[0].image->columns == 10);
    SlRecipe *recipes[] = {recipe, roomy, stored, older};
    for (int i = 0; i < SL_COUNT_OF(recipes); i++) { sl_recipe_release(recipes[i]); }
    sl_buffer_free(&pack);
}

// Whether empty cells lead from one to the bottom row, by sides or corners, without rising.
static bool leaks(const SlCellImage *image, int column, int row, bool *seen)
{
    const int cell = row * image->columns + column;
    if (column < 0 || column >= image->columns || seen[cell] || image->materials[cell] == SL_WALL) { return false; }
    seen[cell] = true;
    bool found = row == image->rows - 1;
    for (int i = 0; i < 6 && !found; i++) { found = leaks(image, column + i % 3 - 1, row + i / 3, seen); }
    return found;
}

TEST(a_shrunken_image_keeps_its_thin_walls_tight)
{
    SlRecipe *plain = parse_valid("window 1 1");
    const uint32_t wall = sl_materials_info(plain->materials, SL_WALL)->color ^ 0x010101;
    sl_recipe_release(plain);
    write_cup("cells.png", (uint8_t[]){SL_WALL, 0, 0, 255}, (uint8_t[]){SL_SAND, 0, 0, 255});
    write_cup("picture.png", (uint8_t[]){wall >> 16, wall >> 8, wall, 255}, (uint8_t[4]){0});
    for (int side = 12; side < CUP; side++) {
        for (int is_picture = 0; is_picture < 2; is_picture++) {
            const char *command = is_picture ? "picture" : "cells";
            char text[99];
            snprintf(text, sizeof text, "window %d %d\n%s %s.png", side, side, command, command);
            SlRecipe *recipe = parse_valid(text);
            const int middle = recipe->rows / 2;
            assert_int_not_equal(recipe->layers[0].image->materials[middle * recipe->columns + middle], SL_WALL);
            assert_false(leaks(recipe->layers[0].image, middle, middle, (bool[CUP * CUP]){0}));
            assert_int_equal(count_cells(recipe, SL_SAND), !is_picture);
            sl_recipe_release(recipe);
        }
    }
    SlRecipe *on_water = parse_valid("window 1 1");
    uint8_t pixels[4][4][3];
    for (int i = 0; i < 16 * 3; i++) {
        const int material = i / 3 == 0 ? SL_WALL : i / 3 == 2 ? SL_WOOD : SL_WATER;
        ((uint8_t *)pixels)[i] = (uint8_t)(sl_materials_info(on_water->materials, material)->color >> (16 - i % 3 * 8));
    }
    sl_recipe_release(on_water);
    write_png("speck.png", (Png){4, 4, PNG_COLOR_TYPE_RGB, 8, 0, pixels, NULL});
    assert_first_image("window 4 4\npicture speck.png", (uint8_t[]){SL_WALL, SL_WOOD, SL_WATER, SL_WATER}, 4);
    SlBuffer messages = messages_of("window 30 30\ncell 2\ncells cells.png", true);
    assert_contains(messages.data, "30 x 30 cells are shrunk to fit a grid of 15 x 15");
    sl_buffer_free(&messages);
}

TEST(bad_files_are_refused_with_the_cause)
{
    static const uint8_t row[SL_MAX_IMAGE_SIDE + 1];
    write_png("wide.png", (Png){SL_MAX_IMAGE_SIDE, 1, PNG_COLOR_TYPE_GRAY, 8, 0, row, NULL});
    sl_recipe_release(parse_valid("window 9 9\npicture wide.png"));
    require(truncate(scratch_path("wide.png").text, 60) == 0);
    assert_refused("window 9 9\npicture wide.png", "cut short");
    write_png("wide.png", (Png){SL_MAX_IMAGE_SIDE + 1, 1, PNG_COLOR_TYPE_GRAY, 8, 0, row, NULL});
    assert_refused("window 9 9\npicture wide.png", "8193 x 1 pixels; the limit is 8192");
    scratch_file("text.png", "a JPEG, really");
    assert_refused("window 9 9\ncells text.png", "text.png: not a PNG file");
    assert_refused("window 9 9\ncells .", "not a regular file");

    scratch_file("broken.json", "{");
    SlBuffer messages = messages_of("window 9 9\nmaterials broken.json\nfill slime disc 1 1 1", false);
    assert_contains(messages.data, "broken.json");
    assert_null(strstr(messages.data, "r.txt:3"));
    sl_buffer_free(&messages);
}

TEST(each_error_of_a_materials_file_has_its_own_line)
{
    scratch_file("bad.json", "{\"sand\": {\"sl\\nip\": 1}, \"mud\": {\"slip\": 2}}");
    SlBuffer messages = messages_of("window 9 9\nmaterials bad.json", false), expected = {0};
    const char *causes[] = {"'sand': unknown key 'sl?ip'; did you mean 'slip'?",
                            "'mud': key 'slip': expected a number from 0 to 1, but found 2"};
    for (int i = 0; i < SL_COUNT_OF(causes); i++) {
        sl_buffer_printf(&expected, "%s:2: %s: material %s\n", scratch_path("r.txt").text,
                         scratch_path("bad.json").text, causes[i]);
    }
    assert_string_equal(messages.data, expected.data);
    sl_buffer_free(&messages);
    sl_buffer_free(&expected);
}

static int json_allocations;

static void *allocate_counted(size_t size)
{
    json_allocations++;
    return malloc(size);
}

// How many blocks cJSON takes for a recipe that names one file `lines` times.
static int json_work(const char *name, int lines, const char *refusal)
{
    SlBuffer text = {0};
    sl_buffer_printf(&text, "window 9 9\n");
    for (int i = 0; i < lines; i++) { sl_buffer_printf(&text, "materials %s\n", name); }
    json_allocations = 0;
    cJSON_InitHooks(&(cJSON_Hooks){allocate_counted, free});
    SlBuffer messages = messages_of(text.data, !refusal);
    cJSON_InitHooks(NULL);
    if (refusal) { assert_contains(messages.data, refusal); }
    sl_buffer_free(&messages);
    sl_buffer_free(&text);
    return json_allocations;
}

TEST(each_materials_file_is_read_once_and_none_past_the_limit)
{
    scratch_file("slime.json", slime);
    const int bundled = json_work("slime.json", 0, NULL), each = json_work("slime.json", 1, NULL) - bundled;
    assert_true(each > 0);
    assert_int_equal(json_work("slime.json", SL_MAX_RECIPE_FILES, NULL), bundled + SL_MAX_RECIPE_FILES * each);

    scratch_file("list.json", "[1, 2, 3]");
    assert_int_equal(json_work("list.json", 99, "r.txt:34: this is file 33 of the recipe; the limit is 32"),
                     json_work("list.json", SL_MAX_RECIPE_FILES, "expected an object"));
}

TEST(a_materials_file_with_too_many_values_is_refused_unparsed)
{
    enum { LIMIT = 150000, BRACKETS = 5 };
    for (int values = LIMIT; values <= LIMIT + 1; values++) {
        SlBuffer json = {0};
        sl_buffer_printf(&json, "{\"mud\": {\"reactions\": [{\"with\": [\"wall\"");
        for (int i = BRACKETS; i < values; i++) { sl_buffer_printf(&json, ",\"wall\""); }
        sl_buffer_printf(&json, "]}]}}");
        scratch_file("dense.json", json.data);
        sl_buffer_free(&json);
        const int work = json_work("dense.json", 1, values > LIMIT ? "about 150001 values; the limit is 150000" : NULL);
        assert_int_equal(work == json_work("dense.json", 0, NULL), values > LIMIT);
    }
}

TEST(floats_are_written_in_their_shortest_exact_form)
{
    assert_string_equal(sl_float_text(0.1F).text, "0.1");
    assert_string_equal(sl_float_text(100).text, "100");
    assert_string_equal(sl_float_text(1.0F / 3).text, "0.33333334");
}

TEST(written_and_packed_recipes_read_back_the_same)
{
    for (uint32_t seed = 0; seed < 150; seed++) {
        SlBuffer source = {0}, text = {0}, pack = {0};
        SlError err;
        write_random_recipe(seed, &source);
        SlRecipe *recipe = parse_valid(source.data), *copy = sl_recipe_copy(recipe);
        sl_recipe_write(copy, &text);
        sl_recipe_pack(copy, &pack);
        SlRecipe *again[] = {copy, parse_valid(text.data), sl_recipe_unpack(pack.data, pack.size, &err)};
        for (int i = 0; i < SL_COUNT_OF(again); i++) {
            require(again[i]);
            assert_same_recipe(recipe, again[i]);
            sl_recipe_release(again[i]);
        }
        sl_recipe_release(recipe);
        sl_buffer_free(&source);
        sl_buffer_free(&text);
        sl_buffer_free(&pack);
    }
}

static SlRecipe *load(const char *name)
{
    SlBuffer messages = {0};
    SlRecipe *recipe = sl_recipe_load(scratch_path(name).text, &messages);
    if (!recipe) { fail_msg("%s", messages.data); }
    require(recipe);
    sl_buffer_free(&messages);
    return recipe;
}

static SlRecipe *load_with_files(void)
{
    scratch_file("sl'ime.json", slime);
    write_png("c.png", (Png){2, 1, PNG_COLOR_TYPE_GRAY, 8, 0, (uint8_t[]){SL_MUD + 1, SL_ICE}, NULL});
    scratch_file("r.txt", "window 8 8\ncells c.png\nmaterials 'sl''ime.json'\nfill slime disc 1 1 1\npicture c.png\n");
    return load("r.txt");
}

static void assert_saves_elsewhere(const SlRecipe *recipe)
{
    SlError err;
    scratch_folder("elsewhere");
    require(sl_recipe_save(recipe, scratch_path("elsewhere/saved.txt").text, &err));
    SlRecipe *saved = load("elsewhere/saved.txt");
    assert_same_recipe(recipe, saved);
    sl_recipe_release(saved);
}

TEST(a_saved_recipe_finds_its_files_and_a_packed_one_needs_none)
{
    SlRecipe *recipe = load_with_files();
    static const char *const inputs[] = {"r.txt", "materials.json", "c.png", "sl'ime.json", "c.png"};
    for (int i = 0; i < SL_COUNT_OF(inputs); i++) {
        assert_string_equal(sl_path_name(sl_recipe_input(recipe, i)), inputs[i]);
    }
    assert_null(sl_recipe_input(recipe, SL_COUNT_OF(inputs)));
    assert_saves_elsewhere(recipe);

    SlBuffer pack = {0};
    SlError err;
    sl_recipe_pack(recipe, &pack);
    assert_null(find_bytes(&pack, scratch_path("").text, strlen(scratch_path("").text)));
    require(sl_file_remove(scratch_path("c.png").text) && sl_file_remove(scratch_path("sl'ime.json").text));
    SlRecipe *unpacked = sl_recipe_unpack(pack.data, pack.size, &err);
    require(unpacked);
    assert_same_recipe(recipe, unpacked);
    assert_null(sl_recipe_input(unpacked, 0));
    assert_saves_elsewhere(unpacked);
    sl_recipe_release(unpacked);
    sl_recipe_release(recipe);
    sl_buffer_free(&pack);
}

TEST(an_image_is_the_same_by_its_materials_and_not_by_their_ids)
{
    scratch_file("salt.json", "{\"salt\": {\"color\": \"#161616\"}}");
    scratch_file("tar.json", "{\"tar\": {\"color\": \"#161616\"}}");
    scratch_file("slime.json", slime);
    write_png("c.png", (Png){1, 1, PNG_COLOR_TYPE_GRAY, 8, 0, (uint8_t[]){0x16}, NULL}); // the first id after mud too
    write_png("shaded.png", (Png){1, 1, PNG_COLOR_TYPE_RGB, 8, 0, (uint8_t[]){0x16, 0x16, 0}, NULL});
    const struct {
        const char *one, *other;
        bool same;
    } cases[] = {
        {"window 2 2\npicture c.png\nmaterials salt.json", "window 2 2\npicture c.png\nmaterials tar.json", false},
        {"window 2 2\ncells c.png\nmaterials salt.json", "window 2 2\ncells c.png\nmaterials tar.json", false},
        {"window 2 2\ncells c.png\nmaterials salt.json", "window 2 2\ncells shaded.png\nmaterials salt.json", false},
        {"window 2 2\npicture c.png\nmaterials salt.json",
         "window 2 2\npicture c.png\nmaterials slime.json\nmaterials salt.json", true},
    };
    for (int i = 0; i < SL_COUNT_OF(cases); i++) {
        SlRecipe *one = parse_valid(cases[i].one), *other = parse_valid(cases[i].other);
        assert_int_equal(sl_recipe_same_start(one, other), cases[i].same);
        sl_recipe_release(one);
        sl_recipe_release(other);
    }
}

TEST(a_damaged_pack_is_refused_or_read_and_never_crashes)
{
    SlRecipe *recipe = load_with_files();
    SlBuffer pack = {0};
    SlError err;
    sl_recipe_pack(recipe, &pack);
    for (uint32_t i = 0; i < 200; i++) {
        // The ends hold the text and the pictures.
        const size_t offset = sl_random(1, i) % 250, place = i % 2 ? offset : pack.size - 1 - offset;
        assert_null(sl_recipe_unpack(pack.data, place, &err));
        assert_contains(err.message, "damaged");
        pack.data[place] ^= (char)(1 << i % 7);
        sl_recipe_release(sl_recipe_unpack(pack.data, pack.size, &err));
        pack.data[place] ^= (char)(1 << i % 7);
    }
    pack.data[0] = 2;
    assert_null(sl_recipe_unpack(pack.data, pack.size, &err));
    assert_contains(err.message, "version 2");
    sl_recipe_release(recipe);
    sl_buffer_free(&pack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_loads_without_colour_correction),
        cmocka_unit_test(a_picture_takes_the_nearest_materials_and_keeps_its_proportions),
        cmocka_unit_test(a_cell_image_keeps_its_state_and_counts_unknown_ids),
        cmocka_unit_test(a_cell_image_loses_no_cell_by_default_and_a_stored_world_keeps_its_grid),
        cmocka_unit_test(a_shrunken_image_keeps_its_thin_walls_tight),
        cmocka_unit_test(bad_files_are_refused_with_the_cause),
        cmocka_unit_test(each_error_of_a_materials_file_has_its_own_line),
        cmocka_unit_test(each_materials_file_is_read_once_and_none_past_the_limit),
        cmocka_unit_test(a_materials_file_with_too_many_values_is_refused_unparsed),
        cmocka_unit_test(floats_are_written_in_their_shortest_exact_form),
        cmocka_unit_test(written_and_packed_recipes_read_back_the_same),
        cmocka_unit_test(a_saved_recipe_finds_its_files_and_a_packed_one_needs_none),
        cmocka_unit_test(an_image_is_the_same_by_its_materials_and_not_by_their_ids),
        cmocka_unit_test(a_damaged_pack_is_refused_or_read_and_never_crashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
