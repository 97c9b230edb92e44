// The presets of Sandbox Science and of par-particle-life. Keys that mean nothing here are passed over.
#include "recipe/preset.h"
#include "text/json_fields.h"
#include "text/value.h"
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { THEIR_STEPS_A_SECOND = 60, USUAL_PARTICLES = 4000, AREA_PER_PARTICLE = 360, LEAST_HEIGHT = 450 };
static const double USUAL_FRICTION = 0.3, USUAL_INNER_RADIUS = 18, USUAL_OUTER_RADIUS = 48;

typedef double Matrix[SL_MAX_SPECIES][SL_MAX_SPECIES];

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(found) ? NULL : found;
}

static bool read_number(const cJSON *json, const char *place, SlRange range, double *value, SlError *err)
{
    const double number = cJSON_IsNumber(json) ? json->valuedouble : NAN;
    if (number >= range.low && number <= range.high && (!range.whole || number == floor(number))) {
        *value = number;
        return true;
    }
    sl_fail(err, "%s: expected a %snumber from %.10g to %.10g", place, range.whole ? "whole " : "", range.low,
            range.high);
    return json ? sl_json_add_found(json, err) : sl_fail(err, "%s, but found nothing", err->message);
}

// Leaves `value` alone where the key is absent.
static bool read_setting(const cJSON *object, const char *key, SlRange range, double *value, SlError *err)
{
    return !member(object, key) || read_number(member(object, key), key, range, value, err);
}

// As rows, or flat. All its entries are `usual` where it is absent.
static bool read_matrix(const cJSON *object, const char *key, int side, SlRange range, double usual, Matrix matrix,
                        SlError *err)
{
    const cJSON *json = member(object, key);
    const bool has_rows = json && cJSON_IsArray(json->child);
    bool is_square = !json || (cJSON_IsArray(json) && cJSON_GetArraySize(json) == (has_rows ? side : side * side));
    for (const cJSON *row = has_rows ? json->child : NULL; row; row = row->next) {
        is_square &= cJSON_IsArray(row) && cJSON_GetArraySize(row) == side;
    }
    if (!is_square) {
        return sl_fail(err, "%s: expected %d x %d numbers, one for each pair of species", key, side, side);
    }
    const cJSON *row = json ? json->child : NULL, *entry = row;
    for (int i = 0; i < side; i++) {
        if (has_rows) { entry = cJSON_GetArrayItem(json, i)->child; }
        for (int j = 0; j < side; j++, entry = entry ? entry->next : NULL) {
            char place[64];
            snprintf(place, sizeof place, "%s, row %d, column %d", key, i + 1, j + 1);
            matrix[i][j] = usual;
            if (json && !read_number(entry, place, range, &matrix[i][j], err)) { return false; }
        }
    }
    return true;
}

// Where the two programs keep the same things.
typedef struct Layout {
    const cJSON *settings, *forces, *radii;
    const char *species_key, *particles_key, *friction_key, *factor_key, *forces_key, *inner_key, *outer_key;
    int species_otherwise;
} Layout;

static bool read_rules(const Layout *layout, double scale, SlPreset *preset, SlError *err)
{
    Matrix forces = {{0}}, inner = {{0}}, outer = {{0}};
    const int side = preset->species_count;
    const SlRange lengths = {0, SL_MAX_WORLD_SIDE, false};
    if (!read_matrix(layout->forces, layout->forces_key, side, (SlRange){-10, 10, false}, 0, forces, err) ||
        !read_matrix(layout->radii, layout->inner_key, side, lengths, USUAL_INNER_RADIUS, inner, err) ||
        !read_matrix(layout->radii, layout->outer_key, side, lengths, USUAL_OUTER_RADIUS, outer, err)) {
        return false;
    }
    for (int pair = 0; pair < side * side; pair++) {
        const int moved = pair / side, mover = pair % side;
        preset->rules[moved][mover][0] =
            (SlPresetRule){inner[moved][mover], outer[moved][mover], -forces[moved][mover] * scale};
    }
    return true;
}

// Sets `particles` to how many there are in all.
static bool read_common(const Layout *layout, SlPreset *preset, double *particles, SlError *err)
{
    double species = layout->species_otherwise, factor = 1;
    *particles = USUAL_PARTICLES;
    preset->friction = USUAL_FRICTION;
    const cJSON *settings = layout->settings;
    if (!read_setting(settings, layout->species_key, (SlRange){1, SL_MAX_SPECIES, true}, &species, err) ||
        !read_setting(settings, layout->particles_key, (SlRange){0, SL_MAX_PARTICLES, true}, particles, err) ||
        !read_setting(settings, layout->friction_key, (SlRange){0, 1, false}, &preset->friction, err) ||
        !read_setting(settings, layout->factor_key, (SlRange){0, 300, false}, &factor, err)) {
        return false;
    }
    if (species < 1 || species > SL_MAX_SPECIES) {
        return sl_fail(err, "expected from 1 to %d species, but found %g", SL_MAX_SPECIES, species);
    }
    preset->species_count = (int)species;
    preset->is_tent = true;
    preset->core = factor / THEIR_STEPS_A_SECOND;
    sl_preset_share_out(preset, (int)*particles);
    preset->height =
        (int)SL_CLAMP(sqrt(*particles * AREA_PER_PARTICLE * 9 / 16), LEAST_HEIGHT, SL_MAX_WORLD_SIDE * 9.0 / 16);
    preset->width = preset->height * 16 / 9;
    return read_rules(layout, preset->core, preset, err);
}

static void read_title(const cJSON *name, SlPreset *preset)
{
    if (cJSON_IsString(name)) { snprintf(preset->title, sizeof preset->title, "%s", name->valuestring); }
}

static bool read_colors(const cJSON *colors, SlPreset *preset, SlError *err)
{
    preset->has_colors = colors != NULL;
    for (int i = 0; colors && i < preset->species_count; i++) {
        const char *text = cJSON_GetStringValue(cJSON_GetArrayItem(colors, i));
        if (!sl_parse_color(text ? text + (text[0] == '#') : NULL, &preset->colors[i], err)) {
            return sl_fail(err, "colors, entry %d: %s", i + 1, err->message);
        }
    }
    return true;
}

static bool read_sandbox_science(const cJSON *root, SlPreset *preset, SlError *err)
{
    const cJSON *matrices = member(root, "matrices"), *colors = member(root, "colors");
    const int sizes[] = {cJSON_GetArraySize(member(matrices, "forces")),
                         cJSON_GetArraySize(member(matrices, "maxRadius")), cJSON_GetArraySize(colors)};
    const Layout layout = {member(root, "settings"),
                           matrices,
                           matrices,
                           "species",
                           "numParticles",
                           "frictionFactor",
                           "forceFactor",
                           "forces",
                           "minRadius",
                           "maxRadius",
                           sizes[0]   ? sizes[0]
                           : sizes[1] ? sizes[1]
                                      : sizes[2]};
    double particles = 0;
    preset->program = "Sandbox Science";
    preset->left_out = !sizes[0]   ? "it has no forces and no size of world, so both are ours"
                       : !sizes[1] ? "it has no radii and no size of world, so both are ours"
                                   : "it has no size of world, so that is ours";
    read_title(member(member(root, "meta"), "name"), preset);
    return read_common(&layout, preset, &particles, err) && read_colors(colors, preset, err);
}

static bool read_par_particle_life(const cJSON *root, SlPreset *preset, SlError *err)
{
    const cJSON *settings = member(root, "sim_config"), *forces = member(root, "interaction_matrix");
    const Layout layout = {settings,
                           forces,
                           member(root, "radius_matrix"),
                           "num_types",
                           "num_particles",
                           "friction",
                           "force_factor",
                           "data",
                           "min_radius",
                           "max_radius",
                           (int)sqrt(cJSON_GetArraySize(member(forces, "data")))};
    double particles = 0, repulsion = 1, width = 0, height = 0;
    preset->program = "par-particle-life";
    read_title(member(root, "name"), preset);
    if (!read_common(&layout, preset, &particles, err) ||
        !read_setting(settings, "repel_strength", (SlRange){0, 12, false}, &repulsion, err)) {
        return false;
    }
    preset->core *= repulsion;
    const char *boundary = cJSON_GetStringValue(member(settings, "boundary_mode"));
    const size_t length = boundary ? strlen(boundary) : 0, ending = strlen("Wrap"); // as in MirrorWrap
    preset->wraps = length >= ending && strcasecmp(boundary + length - ending, "Wrap") == 0;
    preset->left_out = !boundary || strcasecmp(boundary, "Wrap") == 0
                           ? "its limit on speed has no command here"
                           : "its limit on speed and its kind of edge have no command here";
    const cJSON *size = member(settings, "world_size");
    const SlRange sides = {1, SL_MAX_WORLD_SIDE, false};
    if (!size) { return true; }
    if (!read_number(cJSON_GetArrayItem(size, 0), "world_size", sides, &width, err) ||
        !read_number(cJSON_GetArrayItem(size, 1), "world_size", sides, &height, err)) {
        return false;
    }
    preset->width = (int)lround(width);
    preset->height = (int)lround(height);
    return true;
}

// By its text, so that a preset with a slip in it is still told where that is.
static bool names_any(const char *text, const char *const *keys)
{
    while (*keys && !strstr(text, *keys)) { keys++; }
    return *keys != NULL;
}

SlImport sl_read_json_preset(const char *text, size_t size, const char *name, SlPreset *preset, SlError *err)
{
    const bool is_par = names_any(text, (const char *const[]){"\"sim_config\"", "\"interaction_matrix\"", NULL});
    const bool is_sandbox =
        names_any(text, (const char *const[]){"\"matrices\"", "\"numParticles\"", "\"meta\"", NULL});
    const char first = text[strspn(text, " \t\r\n\xef\xbb\xbf")]; // a slash starts a comment, which is a slip too
    if ((first != '{' && first != '/') || (!is_par && !is_sandbox)) { return SL_NOT_IMPORTABLE; }
    cJSON *root = sl_json_parse(name, text, size, err);
    if (!root) { return SL_IMPORT_FAILED; }
    const bool is_read = (is_par ? read_par_particle_life : read_sandbox_science)(root, preset, err);
    cJSON_Delete(root);
    if (!is_read) { sl_fail(err, "%s: %s", name, err->message); }
    return is_read ? SL_IMPORTED : SL_IMPORT_FAILED;
}
