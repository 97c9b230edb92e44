#include "creatures/random_recipe.h"
#include "support/dice.h"

static void add_actions(SlBuffer *text, Dice *dice, int species_count, bool has_sand, bool is_touch)
{
    sl_buffer_printf(text, " gain %g", one_in(dice, 2) ? 0 : roll_float(dice, -3, 6));
    if (one_in(dice, 6)) { sl_buffer_printf(text, " die"); }
    if (one_in(dice, 3)) { sl_buffer_printf(text, " breed"); }
    if (one_in(dice, 2)) { sl_buffer_printf(text, " become c%d", roll_int(dice, 0, species_count - 1)); }
    if (has_sand && one_in(dice, 3)) { sl_buffer_printf(text, " make %s", one_in(dice, 2) ? "plant" : "water"); }
    if (is_touch && one_in(dice, 2)) { sl_buffer_printf(text, " feed %g", roll_float(dice, 0, 1)); }
    if (is_touch && one_in(dice, 2)) { sl_buffer_printf(text, " join"); }
    sl_buffer_printf(text, "\n");
}

static void add_when(SlBuffer *text, Dice *dice, int species, bool has_sand)
{
    static const char *const CONDITIONS[] = {"older 5", "above 12", "below 6", "loose", "hotter 25", "colder 15"};
    sl_buffer_printf(text, "when c%d %s %g", species, CONDITIONS[roll_int(dice, 0, has_sand ? 5 : 3)],
                     roll_float(dice, 0, 0.1f));
}

static void add_species_lines(SlBuffer *text, Dice *dice, int species, int count, bool has_sand)
{
    static const char *const TRAITS[] = {
        "rule c0 -3 3 0.1 0.01", "rule c1 -90 1 1", "sense plant -2 2 0.2", "swim 0 3 0.1 0.02", "resist c0 0 1 0.3",
        "resist c1 1 0.5 0 0.1", "hue 0.2"};
    sl_buffer_printf(text, "swim c%d %g %g\nfall c%d %g\n", species, roll_float(dice, 0, 0.3f),
                     roll_float(dice, 0, 0.5f), species, roll_float(dice, -0.1f, 0.1f));
    if (!one_in(dice, 4)) { sl_buffer_printf(text, "energy c%d 10 %g\n", species, roll_float(dice, -0.3f, 0.4f)); }
    for (size_t i = 0; i < sizeof TRAITS / sizeof *TRAITS; i++) {
        if (one_in(dice, 2)) { sl_buffer_printf(text, "gene c%d %s\n", species, TRAITS[i]); }
    }
    for (int other = 0; other < count; other++) {
        sl_buffer_printf(text, "rule c%d c%d %g %g %g\n", species, other, roll_float(dice, 0, 5),
                         roll_float(dice, 8, 25), roll_float(dice, -0.1f, 0.1f));
        if (one_in(dice, 4)) { continue; }
        sl_buffer_printf(text, "bond c%d c%d %g %g %d\n", species, other, roll_float(dice, 1, 9),
                         roll_float(dice, 0, 0.75f), roll_int(dice, 1, 4));
    }
    const int touches = species == 0 && one_in(dice, 4) ? 40 : roll_int(dice, 1, 3);
    for (int i = 0; i < touches; i++) {
        sl_buffer_printf(text, "touch c%d c%d %g %g", species, roll_int(dice, 0, count - 1), roll_float(dice, 1, 20),
                         roll_float(dice, 0, 0.6f / (float)touches));
        add_actions(text, dice, count, has_sand, true);
    }
    for (int i = roll_int(dice, 0, 2); i > 0; i--) {
        add_when(text, dice, species, has_sand);
        add_actions(text, dice, count, has_sand, false);
    }
    if (!has_sand) { return; }
    sl_buffer_printf(text, "sense c%d plant 12 -0.3\nmeet c%d %s 0.05", species, species,
                     one_in(dice, 2) ? "any" : "plant");
    add_actions(text, dice, count, true, false);
}

SlBuffer random_creature_recipe(uint32_t seed)
{
    static const char *const LAWS[] = {"ramp", "tent 0.5", "original"};
    Dice dice = {seed, 0};
    const int count = seed % 5 == 4 ? 40 : roll_int(&dice, 2, 6);
    const bool has_sand = seed & 2;
    SlBuffer text = {0};
    sl_buffer_printf(&text, "window %d %d\nedges %s\nlaw %s\nfriction 0.2\ncapacity %d\n", roll_int(&dice, 30, 200),
                     roll_int(&dice, 30, 150), seed & 1 ? "wrap" : "bounce", LAWS[seed % 3], roll_int(&dice, 280, 400));
    if (has_sand) {
        sl_buffer_printf(&text, "fill wall line 5 5 25 20 2\nfill plant rect 0 0 200 150 0.05\npour water disc 20 5 "
                                "3\nfill lava disc 15 25 5\nfill snow rect 25 0 40 15\n");
    }
    for (int i = 0; i < count; i++) {
        sl_buffer_printf(&text, "color c%d 80c080\nparticles c%d %d\n", i, i, 300 / count);
    }
    for (int i = 0; i < count; i++) { add_species_lines(&text, &dice, i, count, has_sand); }
    if (seed % 3 == 1) { // felt from so far that it is sorted apart, while touches and bonds still reach it
        sl_buffer_printf(
            &text, "color sun ffff00\nparticles sun 4\nrule c0 sun 2 900 -0.01\nrule c1 sun 2 900 0.01\n"
                   "bond c0 sun 4 0.2 3\nbond sun c1 4 0.2 3\ntouch c0 sun 9 0.5 join\ntouch sun c1 9 0.5 join\n");
    }
    return text;
}
