// What the presets of all other programs come down to. Private to this folder.
#pragma once
#include "recipe/import.h"

enum { SL_RULES_PER_PRESET_PAIR = 2 };

typedef struct SlPresetRule {
    double first, second, peak;
} SlPresetRule;

typedef struct SlPreset {
    const char *program; // whose it is
    char title[80];
    int width, height;
    bool wraps, is_tent;
    double core, friction;
    int species_count;
    int counts[SL_MAX_SPECIES];
    const char *const *names; // of built-in colours; or NULL
    bool has_colors;
    uint32_t colors[SL_MAX_SPECIES];
    SlPresetRule rules[SL_MAX_SPECIES][SL_MAX_SPECIES][SL_RULES_PER_PRESET_PAIR]; // [moved][mover]; none if SECOND is 0
    const char *left_out;                                                         // what has no command here; or NULL
} SlPreset;

// Each fills a preset that starts as {0}. A NUL follows the text.
SlImport sl_read_json_preset(const char *text, size_t size, const char *name, SlPreset *preset, SlError *err);
SlImport sl_read_number_preset(const char *text, size_t size, const char *name, SlPreset *preset, SlError *err);
SlImport sl_read_zip_preset(const char *path, SlPreset *preset, SlError *err);

static inline void sl_preset_share_out(SlPreset *preset, int particles)
{
    for (int i = 0; i < preset->species_count; i++) {
        preset->counts[i] = particles / preset->species_count + (i < particles % preset->species_count);
    }
}
