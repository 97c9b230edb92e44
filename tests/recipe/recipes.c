#include "recipe/recipes.h"
#include "dual/random.h"
#include "recipe/edit.h"
#include "support/testing.h"
#include <string.h>

SlRecipe *parse_valid(const char *text)
{
    SlBuffer messages = {0};
    SlRecipe *recipe = sl_recipe_parse(text, strlen(text), scratch_path("r.txt").text, &messages);
    if (!recipe) { fail_msg("%s", messages.data); }
    require(recipe);
    sl_buffer_free(&messages);
    return recipe;
}

SlBuffer messages_of(const char *text, bool valid)
{
    SlBuffer messages = {0};
    sl_buffer_add(&messages, "", 0);
    SlRecipe *recipe = sl_recipe_parse(text, strlen(text), scratch_path("r.txt").text, &messages);
    if (!recipe == valid) { fail_msg("'%.200s' was %s: %s", text, valid ? "refused" : "accepted", messages.data); }
    sl_recipe_release(recipe);
    return messages;
}

void assert_refused(const char *text, const char *part_of_message)
{
    SlBuffer messages = messages_of(text, false);
    assert_contains(messages.data, part_of_message);
    sl_buffer_free(&messages);
}

#define assert_same_list(a, b, list, count)                                                                            \
    assert_int_equal((a)->count, (b)->count);                                                                          \
    assert_memory_equal((a)->list, (b)->list, (size_t)(a)->count * sizeof *(a)->list)

static void assert_same_settings(const SlRecipe *a, const SlRecipe *b)
{
    assert_string_equal(a->description, b->description);
    assert_true(a->wrap == b->wrap && a->law == b->law && a->core == b->core && a->friction == b->friction);
    assert_true(a->look.radius == b->look.radius && a->look.glow == b->look.glow && a->look.trails == b->look.trails);
    assert_true(a->look.coloring == b->look.coloring && a->look.palette == b->look.palette);
    assert_true(a->look.show_wind == b->look.show_wind && a->capacity == b->capacity);
    assert_int_equal(sl_materials_hash(a->materials), sl_materials_hash(b->materials));
}

void assert_same_recipe(const SlRecipe *a, const SlRecipe *b)
{
    assert_true(sl_recipe_same_start(a, b));
    assert_same_settings(a, b);
    assert_same_list(a, b, species, species_count);
    assert_same_list(a, b, rules, rule_count);
    assert_same_list(a, b, fans, fan_count);
    assert_same_list(a, b, drags, drag_count);
    assert_same_list(a, b, senses, sense_count);
    assert_int_equal(a->pour_count, b->pour_count);
    for (int i = 0; i < a->pour_count; i++) {
        assert_memory_equal(&a->pours[i], &b->pours[i], offsetof(SlFill, replace));
    }
    assert_int_equal(a->meet_count, b->meet_count);
    for (int i = 0; i < a->meet_count; i++) {
        const SlMeet *one = &a->meets[i], *other = &b->meets[i];
        assert_memory_equal(one, other, offsetof(SlMeet, actions.breed) + sizeof one->actions.breed);
        assert_true(one->actions.become == other->actions.become && one->actions.make == other->actions.make);
    }
}

static const char *pick(const char *const *words, int count, uint32_t bits) { return words[bits % (uint32_t)count]; }

// In a form, C is a colour, M a material, S a shape, U a number from 0 to 1 and N one from 1 to 60.
static void expand(const char *form, uint32_t key, SlBuffer *text)
{
    static const char *const colors[] = {"red", "Cyan", "BLACK", "moth", "white"};
    static const char *const materials[] = {"sand", "Water", "empty", "mud"};
    static const char *const shapes[] = {"rect N N N N", "disc N N N", "ring N N U N", "line N N -N N U"};
    for (uint32_t i = 0; form[i]; i++) {
        const uint32_t bits = sl_random(key, i);
        switch (form[i]) {
        case 'C': sl_buffer_printf(text, "%s", pick(colors, SL_COUNT_OF(colors), bits)); break;
        case 'M': sl_buffer_printf(text, "%s", pick(materials, SL_COUNT_OF(materials), bits)); break;
        case 'S': expand(pick(shapes, SL_COUNT_OF(shapes), bits), bits, text); break;
        case 'U': sl_buffer_printf(text, "%.17g", bits / 4294967296.0 / (bits % 3 ? 1 : 1e9)); break;
        case 'N': sl_buffer_printf(text, "%.17g", 1 + 59 * (bits / 4294967296.0)); break;
        default: sl_buffer_add(text, &form[i], 1);
        }
    }
}

void write_random_recipe(uint32_t seed, SlBuffer *text)
{
    static const char *const forms[] = {"friction U",
                                        "friction U C",
                                        "particles C 12",
                                        "particles C 0",
                                        "particles C 7 S",
                                        "rule C C N N -U",
                                        "rule C C U N N",
                                        "seed 18446744073709551615",
                                        "law original",
                                        "law tent U",
                                        "edges wrap",
                                        "color C 0a0B0c",
                                        "cell 3",
                                        "fill M S",
                                        "fill M S U",
                                        "pour M S U",
                                        "wind -N U S",
                                        "drag C M U",
                                        "sense C M N -N",
                                        "meet C M U die",
                                        "meet C M U make M breed become C",
                                        "stir C U",
                                        "capacity 99",
                                        "radius N",
                                        "glow U",
                                        "trails U",
                                        "coloring speed",
                                        "palette ocean",
                                        "overlay wind",
                                        "# a remark"};
    sl_buffer_printf(text, "# Number %u\nwindow %u 97\ncolor moth c0ffee\n", seed, 70 + seed % 5000);
    for (uint32_t line = 0; line < seed % 50; line++) {
        const uint32_t key = sl_random(seed, line);
        expand(pick(forms, SL_COUNT_OF(forms), key), key, text);
        sl_buffer_printf(text, "\n");
    }
}
