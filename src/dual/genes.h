// A gene is one byte, its level. C and GLSL, for one particle or for a vector of them.
#pragma once
#include "dual/real.h"

SL_STRUCT(SlGenes) { SlBits first, more; }; // the columns `genes` and `more_genes`

SL_DUAL SlGenes sl_genes(SlBits first, SlBits more)
{
    SlGenes genes;
    genes.first = first;
    genes.more = more;
    return genes;
}

SL_DUAL SlBits sl_gene_level(SlGenes genes, int slot)
{
    return ((slot < 4 ? genes.first : genes.more) >> 8 * (slot & 3)) & 255u;
}

// What is next to 0 is 0, so that no product is denormal.
SL_DUAL SlReal sl_gene_value(SlGenes genes, int slot, SlReal from, SlReal per_level)
{
    SL_PRECISE SlReal value = from + per_level * sl_real_of_signed(sl_gene_level(genes, slot));
    return sl_if_less(sl_magnitude(value), sl_real(1e-6f), sl_real(0.0f), value);
}
