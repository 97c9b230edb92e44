// Random living worlds. Each kind has a build that is known to work, and draws its numbers from around a balance.
#include "base/hash.h"
#include "dual/random.h"
#include "recipe/generator.h"
#include "text/value.h"
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PURPOSE_ECOLOGY = 0x65636f6c };

typedef struct Writer {
    SlBuffer text;
    uint32_t key, draws;
} Writer;

static double draw(Writer *writer, double low, double high)
{
    return low + (high - low) * sl_random_unit(sl_random(writer->key, writer->draws++));
}

static int draw_whole(Writer *writer, int low, int high) { return (int)draw(writer, low, high + 1); }

// Reads a number of a template, and moves past the mark that ends it.
static double take_number(const char **at)
{
    char word[16];
    const int length = (int)strcspn(*at, " }");
    snprintf(word, sizeof word, "%.*s", length, *at);
    *at += length + 1;
    double value = 0;
    sl_parse_number(word, (SlRange){-INFINITY, INFINITY, false}, &value, &(SlError){""});
    return value;
}

// So that the recipe is pleasant to read and edit.
static float two_digits(double value)
{
    double parts = 1;
    while (fabs(value) * parts < 10 && parts < 1e6) { parts *= 10; }
    return (float)(floor(value * parts + 0.5) / parts);
}

// Adds lines in which each `{LOW HIGH}` is a number between those, to two digits, `@` is one species and `&` another.
static void add(Writer *writer, const char *lines, const char *first, const char *second)
{
    for (const char *at = lines; *at;) {
        const char letter = *at++;
        if (letter == '{') {
            const double low = take_number(&at), high = take_number(&at);
            sl_buffer_printf(&writer->text, "%s", sl_float_text(two_digits(draw(writer, low, high))).text);
        } else if (letter == '@' || letter == '&') {
            sl_buffer_printf(&writer->text, "%s", letter == '@' ? first : second);
        } else {
            sl_buffer_add(&writer->text, &letter, 1);
        }
    }
}

static const char *const COLORS[] = {"ff5a4a", "ffd23a", "60e070", "4ab8ff", "c880ff"};

static void declare(Writer *writer, const char *name, int color)
{
    sl_buffer_printf(&writer->text, "color %s %s\n", name, COLORS[color]);
}

static void write_food_chain(Writer *writer)
{
    add(writer,
        "friction {0.12 0.2}\ncapacity 12000\ncolor alga 207848\ncolor grazer ffe8b0\ncolor hunter ff5040\n"
        "particles alga 4000\nparticles grazer 700\nparticles hunter 60\n\n"
        "# Algae spread, and shade each other.\nswim alga 0 {0.1 0.3}\n"
        "touch alga grazer 4 {0.2 0.5} die gain {4 7} feed 1\ntouch alga alga {3 5} 0.04 die\n"
        "when alga older 10 {0.008 0.016} breed\nrule alga alga 4 8 0.05\n\nenergy grazer 14 {0.04 0.09}\n"
        "swim grazer {0.03 0.09} 0.1\nrule grazer alga 0 {12 24} {-0.02 -0.004}\n"
        "rule grazer grazer 4 {10 24} {-0.02 0.02}\nrule grazer hunter 0 {16 30} 0.02\n"
        "touch grazer hunter 4 {0.15 0.3} die feed 0.7\nwhen grazer above {22 30} 1 breed\n"
        "gene grazer rule hunter -2 3 0.04 0.001\n\nenergy hunter 20 {0.06 0.1}\nswim hunter {0.08 0.16} 0.1\n"
        "rule hunter grazer 0 {18 30} {-0.03 -0.015}\nrule hunter hunter 4 {14 40} 0.05\n"
        "when hunter above {35 50} 1 breed\ngene hunter swim 0.5 1.5 0.04 0.01\n"
        "# Now and then a newcomer arrives.\nwhen grazer older 0 0.00002 become hunter\n"
        "when alga older 0 0.000005 become grazer\n",
        NULL, NULL);
}

// Each converts the one after it, and the converts take its genes.
static void write_tribes(Writer *writer)
{
    static const char *const NAMES[] = {"ember", "amber", "jade", "azure", "violet"};
    const int count = draw_whole(writer, 3, SL_COUNT_OF(NAMES));
    add(writer, "friction {0.12 0.25}\nradius 1.7\n", NULL, NULL);
    for (int i = 0; i < count; i++) {
        declare(writer, NAMES[i], i);
        sl_buffer_printf(&writer->text, "particles %s %d\n", NAMES[i], 6000 / count);
    }
    for (int i = 0; i < count; i++) {
        const char *prey = NAMES[(i + 1) % count];
        add(writer,
            "\nswim @ {0 0.04} {0.05 0.2}\ntouch & @ {5 8} {0.03 0.1} become @\nrule @ @ 5 {16 30} {-0.02 0.02}\n"
            "rule @ & 4 {18 36} -0.02\ngene @ rule & -0.5 1.5 0.05\n",
            NAMES[i], prey);
        add(writer, "rule & @ 4 {18 36} 0.02\ngene & rule @ -0.5 1.5 0.05\n", NAMES[i], prey);
    }
}

static void write_epidemic(Writer *writer)
{
    add(writer, "friction 0.2\nradius 1.9\ncolor well 2c4468\ncolor immune 1c1c28\n", NULL, NULL);
    declare(writer, "sick", draw_whole(writer, 0, 4));
    add(writer,
        "particles well 12000\nparticles sick 10\n\nswim well {0 0.03} {0.1 0.4}\nswim sick {0 0.1} {0.1 0.4}\n"
        "swim immune 0 0.3\nrule well sick 0 {12 24} 0.02\ngene well rule sick -2 2 0.05\ngene sick hue 0.02\n\n"
        "touch well sick {8 12} {0.05 0.15} become sick\nwhen sick older {20 50} 0.05 become immune\n"
        "when immune older {100 260} 0.02 become well\nwhen well older 0 0.000002 become sick\n",
        NULL, NULL);
}

// Heads that swim make worms, and those that stay make colonies. More holders make more branches.
static void write_bodies(Writer *writer)
{
    const int holders = draw_whole(writer, 1, 2);
    add(writer, "friction {0.13 0.2}\ncolor crumb 262b3c\ncolor head ffffff\n", NULL, NULL);
    declare(writer, "body", draw_whole(writer, 0, 4));
    add(writer,
        "particles crumb 5000\nparticles head 40\n\nswim crumb {0.02 0.15} {0.05 0.2}\n"
        "rule head body 0 {16 28} 0.06\nrule body body 3 {12 22} {0.02 0.07}\n",
        NULL, NULL);
    add(writer, holders == 1 ? "swim head {0.4 0.8} 0.2\nswim body {0.02 0.08} 0\n" : "swim head {0 0.5} 0.1\n", NULL,
        NULL);
    const char *length = draw(writer, 0, 1) < 0.5 ? "3" : "4.5";
    sl_buffer_printf(&writer->text, "bond body head %s 0.25 %d\n", length, draw_whole(writer, 1, 5));
    sl_buffer_printf(&writer->text, "bond body body %s 0.3 %d\n", length, holders);
    add(writer,
        "gene head hue 0\ngene body hue 0.01\n\ntouch crumb head 8 1 join become body\n"
        "touch crumb body 8 {0.03 0.15} join become body\nwhen body loose 0.3 become crumb\n"
        "when body older 200 {0.00008 0.0002} become head\nwhen head older {400 900} 0.003 become crumb\n",
        NULL, NULL);
}

static const struct {
    const char *name;
    void (*write)(Writer *writer);
} KINDS[] = {
    {"food chain", write_food_chain}, {"tribes", write_tribes}, {"epidemic", write_epidemic}, {"bodies", write_bodies}};

SlRecipe *sl_generate_ecology(uint64_t seed, SlError *err)
{
    Writer writer = {.key = sl_random_key(seed, 0, PURPOSE_ECOLOGY)};
    const int kind = draw_whole(&writer, 0, SL_COUNT_OF(KINDS) - 1);
    sl_buffer_printf(&writer.text,
                     "# Generated from seed %" PRIu64 ": %s\nwindow 960 600\nedges wrap\nseed %" PRIu64 "\n", seed,
                     KINDS[kind].name, seed);
    KINDS[kind].write(&writer);
    return sl_parse_generated(&writer.text, err);
}
