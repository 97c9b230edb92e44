// The presets that are bare numbers: hunar4321's models, and Tom Mohr's matrix, alone or in his zip.
#include "recipe/preset.h"
#include "text/lines.h"
#include "text/value.h"
#include <math.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>

enum { MODEL_NUMBERS = 37, MODEL_SPECIES = 4, MOHR_SIDE = 1200, MOHR_PARTICLES = 10000, MOST_ZIPPED_BYTES = 256 << 20 };
static const double MOHR_TIME_STEP = 0.02, MOHR_INNER_SHARE = 0.3;

typedef struct Numbers {
    double values[SL_MAX_SPECIES * SL_MAX_SPECIES];
    int count; // may be more than are kept
    int rows;
} Numbers;

static int gap_length(const char *at, const char *marks) { return strchr(marks, *at) ? 1 : sl_blank_length(at); }

// Fails at the first word that is no number.
static bool read_numbers(const char *text, Numbers *numbers, SlError *err)
{
    // As a spreadsheet saves them too. A comma may be a decimal point where there is no other, and another mark parts
    // the numbers.
    const char *marks = strchr(text, '.') || !strpbrk(text, "; \t\"") ? "\r\n;\"," : "\r\n;\"";
    numbers->count = numbers->rows = 0;
    bool starts_row = true;
    for (const char *at = sl_skip_byte_order_mark((char *)text); *at;) {
        const int gap = gap_length(at, marks);
        starts_row |= *at == '\n' || *at == '\r';
        at += gap;
        if (gap > 0) { continue; }
        numbers->rows += starts_row;
        starts_row = false;
        char word[64];
        size_t length = 0;
        for (; *at && !gap_length(at, marks) && length + 1 < sizeof word; at++) { word[length++] = *at; }
        word[length] = '\0';
        double *value = &numbers->values[numbers->count++ % SL_COUNT_OF(numbers->values)];
        if (!sl_parse_number(word, (SlRange){-SL_MAX_PARTICLES, SL_MAX_PARTICLES, false}, value, err)) {
            return sl_fail(err, "number %d: %s", numbers->count, err->message);
        }
    }
    return true;
}

// Its force is the same at any distance within the radius. Two ramps of opposite slopes give that, and fade at the rim.
static bool convert_model(const double *values, SlPreset *preset, SlError *err)
{
    static const char *const NAMES[MODEL_SPECIES] = {"green", "red", "white", "yellow"};
    static const double RIM = 0.05; // of the radius, to either side
    preset->program = "hunar4321's particle-life";
    preset->left_out = "it moves each colour four times a frame, and here once, so some models behave otherwise";
    preset->width = 1600;
    preset->height = 900;
    preset->species_count = MODEL_SPECIES;
    preset->names = NAMES;
    preset->friction = values[MODEL_NUMBERS - 1];
    for (int moved = 0; moved < MODEL_SPECIES; moved++) {
        const double *powers = values + 2 * MODEL_SPECIES * moved, *radii = powers + MODEL_SPECIES;
        preset->counts[moved] = (int)values[2 * MODEL_SPECIES * MODEL_SPECIES + moved];
        for (int mover = 0; mover < MODEL_SPECIES; mover++) {
            const double slope = -powers[mover] / 100 / (2 * RIM), radius = powers[mover] != 0 ? radii[mover] : 0;
            preset->rules[moved][mover][0] = (SlPresetRule){0, radius * (1 + RIM), slope * (1 + RIM)};
            preset->rules[moved][mover][1] = (SlPresetRule){0, radius * (1 - RIM), -slope * (1 - RIM)};
        }
    }
    return (preset->friction >= 0 && preset->friction <= 1) ||
           sl_fail(err, "number %d: expected a viscosity from 0 to 1, but found %g", MODEL_NUMBERS, preset->friction);
}

typedef struct MohrPhysics {
    double radius, friction, force;
    bool wraps;
} MohrPhysics;
static const MohrPhysics USUAL_PHYSICS = {0.02, 0.85, 1, true};

static bool convert_matrix(const Numbers *numbers, MohrPhysics physics, SlPreset *preset, SlError *err)
{
    const int side = (int)sqrt(numbers->count);
    if (side * side != numbers->count || side == 0) {
        return sl_fail(err, "expected a square matrix, or the %d numbers of a model, but found %d numbers",
                       MODEL_NUMBERS, numbers->count);
    }
    if (numbers->rows != side && numbers->rows != 1) {
        return sl_fail(err, "expected a square matrix, but found %d numbers in %d rows", numbers->count, numbers->rows);
    }
    if (side > SL_MAX_SPECIES) { return sl_fail(err, "this makes %d species; the limit is %d", side, SL_MAX_SPECIES); }
    // He slows a particle before the force acts, and we after.
    const double radius = physics.radius * MOHR_SIDE, kept = pow(physics.friction, 60 * MOHR_TIME_STEP);
    preset->program = "Tom Mohr's Particle Life";
    preset->width = preset->height = MOHR_SIDE;
    preset->wraps = physics.wraps;
    preset->is_tent = true;
    preset->core = radius * physics.force * MOHR_TIME_STEP * MOHR_TIME_STEP / kept;
    preset->friction = 1 - kept;
    preset->species_count = side;
    for (int pair = 0; pair < side * side; pair++) {
        preset->rules[pair / side][pair % side][0] =
            (SlPresetRule){MOHR_INNER_SHARE * radius, radius, -numbers->values[pair] * preset->core};
    }
    sl_preset_share_out(preset, MOHR_PARTICLES);
    return true;
}

static SlImport outcome(bool is_read, const char *name, SlError *err)
{
    if (!is_read) { sl_fail(err, "%s: %s", name, err->message); }
    return is_read ? SL_IMPORTED : SL_IMPORT_FAILED;
}

SlImport sl_read_number_preset(const char *text, size_t size, const char *name, SlPreset *preset, SlError *err)
{
    enum { LEAST_NUMBERS = 4 };
    Numbers numbers;
    const bool are_numbers = read_numbers(text, &numbers, err);
    const bool starts_with_digits = strspn(text, "-+.,0123456789") > 2;
    if (strlen(text) < size || (numbers.count < LEAST_NUMBERS && !starts_with_digits)) { return SL_NOT_IMPORTABLE; }
    if (are_numbers && numbers.count == MODEL_NUMBERS) {
        return outcome(convert_model(numbers.values, preset, err), name, err);
    }
    preset->left_out = "a bare matrix has no settings, so these are his program's defaults";
    return outcome(are_numbers && convert_matrix(&numbers, USUAL_PHYSICS, preset, err), name, err);
}

// An entry that is absent is left empty.
static bool unzip(unzFile zip, const char *entry, SlBuffer *text, SlError *err)
{
    sl_buffer_truncate(text, 0);
    sl_buffer_add(text, "", 0);
    if (unzLocateFile(zip, entry, true) != UNZ_OK) { return !text->failed || sl_fail(err, "not enough memory"); }
    int got = unzOpenCurrentFile(zip) == UNZ_OK ? 1 : -1;
    while (got > 0 && text->size <= MOST_ZIPPED_BYTES && !text->failed) {
        char block[16384];
        got = unzReadCurrentFile(zip, block, sizeof block);
        sl_buffer_add(text, block, (size_t)SL_MAX(got, 0));
    }
    const bool is_sound = unzCloseCurrentFile(zip) == UNZ_OK && got >= 0;
    if (text->failed) { return sl_fail(err, "%s: not enough memory to read it", entry); }
    if (got > 0) { return sl_fail(err, "%s: longer than the limit of %d MiB", entry, MOST_ZIPPED_BYTES >> 20); }
    return is_sound || sl_fail(err, "%s: damaged", entry);
}

static bool read_physics_line(char *line, MohrPhysics *physics, SlError *err)
{
    line[strcspn(line, "#")] = '\0';
    char *value = strchr(line, '=');
    if (!value) { return true; }
    *value = '\0';
    value = sl_trim(value + 1);
    const char *key = sl_trim(line);
    if (strcmp(key, "boundaries") == 0) { physics->wraps = strstr(value, "periodic"); }
    const struct {
        const char *key;
        double *value, low, high;
    } numbers[] = {{"radius", &physics->radius, 0, 1},
                   {"friction", &physics->friction, 0.001, 1},
                   {"force", &physics->force, 0, 100}};
    for (int i = 0; i < SL_COUNT_OF(numbers); i++) {
        if (strcmp(key, numbers[i].key) == 0 &&
            !sl_parse_number(value, (SlRange){numbers[i].low, numbers[i].high, false}, numbers[i].value, err)) {
            return sl_fail(err, "physics.toml: %s: %s", key, err->message);
        }
    }
    return true;
}

static bool read_physics(SlBuffer *text, MohrPhysics *physics, SlError *err)
{
    SlBuffer ignored = {0};
    SlLines lines = sl_lines_open(text->data, text->size, "", &ignored);
    bool is_read = true;
    for (char *line; is_read && (line = sl_lines_next(&lines));) { is_read = read_physics_line(line, physics, err); }
    sl_lines_close(&lines);
    sl_buffer_free(&ignored);
    return is_read;
}

// Each line under the header ends in a particle's species.
static void count_particles(const char *text, SlPreset *preset)
{
    if (!*text) { return; }
    memset(preset->counts, 0, sizeof preset->counts);
    for (const char *line = strchr(text, '\n'); line && line[1]; line = strchr(line + 1, '\n')) {
        const char *last = line + 1 + strcspn(line + 1, "\n");
        while (last > line && last[-1] != '\t') { last--; }
        const long species = last > line ? strtol(last, NULL, 10) : -1;
        if (species >= 0 && species < preset->species_count) { preset->counts[species]++; }
    }
    preset->left_out = "its particles keep their numbers, and start at random places";
}

static bool read_zip(unzFile zip, SlBuffer *text, SlPreset *preset, SlError *err)
{
    Numbers numbers;
    MohrPhysics physics = USUAL_PHYSICS;
    if (!unzip(zip, "physics.toml", text, err) || !read_physics(text, &physics, err) ||
        !unzip(zip, "matrix.tsv", text, err)) {
        return false;
    }
    if (!read_numbers(text->data, &numbers, err) || !convert_matrix(&numbers, physics, preset, err)) {
        return sl_fail(err, "matrix.tsv: %s", err->message);
    }
    if (!unzip(zip, "particles.tsv", text, err)) { return false; }
    count_particles(text->data, preset);
    return true;
}

SlImport sl_read_zip_preset(const char *path, SlPreset *preset, SlError *err)
{
    unzFile zip = unzOpen64(path);
    if (!zip) { return SL_NOT_IMPORTABLE; }
    SlBuffer text = {0};
    const bool is_his = unzLocateFile(zip, "matrix.tsv", true) == UNZ_OK;
    const SlImport result = is_his ? outcome(read_zip(zip, &text, preset, err), path, err) : SL_NOT_IMPORTABLE;
    sl_buffer_free(&text);
    unzClose(zip);
    return result;
}
