// Swapping some of a segment's cells with their neighbours, in every plane. Only for files named *_simd.c.
#pragma once
#include "sand/cells.h"

SL_INLINE void sl_prefetch_planes(const SlSand *sand, int place)
{
    SL_FOR_PLANES(sand, plane) {
        for (int piece = 0; piece < SL_PLANES[plane].size; piece++) {
            __builtin_prefetch(sl_plane_at(sand, plane, place) + piece * SL_MASK_BITS);
        }
    }
}

// With the cells `offset` places on, which are in another row.
SL_INLINE void sl_swap_rows(const SlSand *sand, int place, int offset, SlMask cells)
{
    SL_FOR_PLANES(sand, plane) {
        const int size = SL_PLANES[plane].size;
        uint8_t *here = sl_plane_at(sand, plane, place), *there = here + offset * size;
        for (int piece = 0; piece < size; piece++, here += SL_MASK_BITS, there += SL_MASK_BITS) {
            const SlMask bytes = sl_bytes_of_items(cells, size, piece);
            const SlBytes ours = sl_bytes_load(here), theirs = sl_bytes_load(there);
            sl_bytes_store(here, sl_bytes_choose(bytes, theirs, ours));
            sl_bytes_store(there, sl_bytes_choose(bytes, ours, theirs));
        }
    }
}

// With the cells to their left (-1) or right (1). No cell may be in two swaps.
// Each piece is stored once, for a second store that overlapped it would stall.
SL_INLINE void sl_swap_across(const SlSand *sand, int place, int dx, SlMask cells)
{
    const int last = dx > 0 ? SL_SEGMENT_CELLS - 1 : 0;
    const SlMask partners = dx > 0 ? cells << 1 : cells >> 1;
    SL_FOR_PLANES(sand, plane) {
        const int size = SL_PLANES[plane].size, step = dx * size;
        uint8_t *bytes = sl_plane_at(sand, plane, place), beyond[2];
        memcpy(beyond, bytes + last * size + (cells >> last & 1 ? 0 : step), size);
        SlBytes pieces[2];
        for (int piece = 0; piece < size; piece++) {
            const uint8_t *here = bytes + piece * SL_MASK_BITS;
            const SlBytes moved =
                sl_bytes_choose(sl_bytes_of_items(cells, size, piece), sl_bytes_load(here + step), sl_bytes_load(here));
            pieces[piece] =
                sl_bytes_choose(sl_bytes_of_items(partners, size, piece), sl_bytes_load(here - step), moved);
        }
        for (int piece = 0; piece < size; piece++) { sl_bytes_store(bytes + piece * SL_MASK_BITS, pieces[piece]); }
        memcpy(bytes + last * size + step, beyond, size);
    }
}
