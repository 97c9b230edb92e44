// What a frame tells of its creatures: their ages, energy, genes and bonds, and the colours that show them.
// The frame must hold SL_FRAME_PARTICLES. An index is a place in those.
#pragma once
#include "frame/frame.h"

uint32_t sl_creature_age(const SlFrame *frame, int index);          // in steps; 0 where the world counts none
double sl_creature_energy(const SlFrame *frame, int index);         // NAN where its species has none
int sl_creature_held(const SlFrame *frame, int index);              // the index of the one that it holds, or -1
int sl_creature_level(const SlFrame *frame, int index, int slot);   // of a gene, 0 to SL_TOP_LEVEL
double sl_creature_gene(const SlFrame *frame, int index, int slot); // its value; NAN where its species lacks the gene

// How many of the gene's species have each level.
void sl_frame_gene_histogram(const SlFrame *frame, const SlGene *gene, int counts[SL_TOP_LEVEL + 1]);
double sl_frame_gene_mean(const SlFrame *frame, const SlGene *gene); // NAN where the species has died out

// A particle's colour is sl_shade_color of its species and its shade. Speeds are no business of these.
enum { SL_SHADES = 256 };
// Whether shades matter with this look: it shows energy, age or a trait, or the families of a species with a hue.
bool sl_look_has_shades(const SlRecipe *recipe, const SlLook *look);
// Fills a shade for each particle.
void sl_frame_shades(const SlFrame *frame, const SlLook *look, uint8_t *shades);
uint32_t sl_shade_color(const SlRecipe *recipe, const SlLook *look, int species, int shade); // 0xRRGGBB
