// Sound inputs for each target to start from, made from the files that come with the program.
#pragma once
#include "fuzz/targets.h"

// A recipe in which particles, cells, smoke and wind all change within a few steps.
#define SMALL_WORLD                                                                                                    \
    "window 70 24\ncell 2\nfriction 0.1\noverlay wind\ncolor moss 3a7d44\nparticles red 12\n"                          \
    "particles moss 9 disc 30 8 6\nrule red moss 3 20 -0.5\nrule moss red 2 15 0.7\nfill plant rect 0 16 30 8\n"       \
    "fill water ring 50 10 2 8 0.8\npour fire line 2 14 20 14 2 0.5\nwind 3 -1 rect 30 0 20 10\nstir red 0.5\n"        \
    "sense red plant 12 -0.3\ndrag moss water 0.5\nmeet red empty 0.1 breed become moss\nmeet moss empty 0.1 die\n"

void add_recipe_seeds(Seeds *seeds);
void add_config_seeds(Seeds *seeds);
void add_materials_seeds(Seeds *seeds);
void add_clipboard_seeds(Seeds *seeds);
void add_preset_seeds(Seeds *seeds);
void add_film_seeds(Seeds *seeds);
void add_recording_seeds(Seeds *seeds);
void add_picture_seeds(Seeds *seeds);
void add_start_seeds(Seeds *seeds);
void add_stamp_seeds(Seeds *seeds);
void add_original_seeds(Seeds *seeds);
