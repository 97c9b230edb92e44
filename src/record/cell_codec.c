#include "record/cell_codec.h"
#include <string.h>

typedef struct Layout {
    int columns, rows;
    uint64_t seen;
} Layout;

// A segment's new cells, held back until all that read its old ones are done.
typedef struct Patch {
    ptrdiff_t start;
    uint8_t materials[SL_CELLS_SEGMENT], tints[SL_CELLS_SEGMENT];
} Patch;

// The margin after one row is also the margin before the next.
static ptrdiff_t stride_of(int columns) { return (sl_divide_up(columns, SL_CELLS_SEGMENT) + 1) * SL_CELLS_SEGMENT; }
static size_t plane_size(int columns, int rows) { return (size_t)stride_of(columns) * (rows + 2 * SL_CELLS_REACH + 1); }

static SlCellPlanes view(const SlBuffer *buffer)
{
    if (buffer->size == 0) { return (SlCellPlanes){0}; }
    Layout *layout = (Layout *)buffer->data;
    const ptrdiff_t stride = stride_of(layout->columns);
    uint8_t *materials = (uint8_t *)(layout + 1) + SL_CELLS_REACH * stride + SL_CELLS_SEGMENT;
    return (SlCellPlanes){.columns = layout->columns,
                          .rows = layout->rows,
                          .segments = sl_divide_up(layout->columns, SL_CELLS_SEGMENT),
                          .stride = stride,
                          .materials = materials,
                          .tints = materials + plane_size(layout->columns, layout->rows),
                          .seen = &layout->seen};
}

static bool has_size(const SlBuffer *buffer, int columns, int rows)
{
    const SlCellPlanes grid = view(buffer);
    return buffer->size > 0 && grid.columns == columns && grid.rows == rows;
}

static bool make_empty(SlBuffer *buffer, int columns, int rows)
{
    Layout *layout = sl_buffer_resize(buffer, sizeof *layout + 2 * plane_size(columns, rows));
    if (!layout) { return false; }
    memset(layout, 0, buffer->size);
    *layout = (Layout){.columns = columns, .rows = rows};
    return true;
}

static void copy_plane(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride,
                       const SlCellPlanes *size)
{
    for (int row = 0; row < size->rows; row++) {
        memcpy(to + row * to_stride, from + row * from_stride, (size_t)size->columns);
    }
}

SlEncoding sl_cells_encode(SlEncoder *encoder, const SlFrame *frame, bool key, SlPayload *payload)
{
    const SlFrameCells *cells = frame->cells;
    const int columns = cells->columns, rows = cells->rows;
    key |= !has_size(&encoder->state, columns, rows);
    if ((key && !make_empty(&encoder->state, columns, rows)) ||
        (!has_size(&encoder->next, columns, rows) && !make_empty(&encoder->next, columns, rows))) {
        return SL_ENCODED_NO_MEMORY;
    }
    const SlCellPlanes old = view(&encoder->state), now = view(&encoder->next);
    copy_plane(now.materials, now.stride, cells->materials, columns, &now);
    copy_plane(now.tints, now.stride, cells->tints, columns, &now);
    sl_put_varint(&payload->parts[SL_CELLS_HEAD], (uint64_t)columns);
    sl_put_varint(&payload->parts[SL_CELLS_HEAD], (uint64_t)rows);
    const bool changed = (*SL_SIMD_PICK(encoder->simd, sl_cells_compare))(&old, &now, payload);
    sl_buffer_swap(&encoder->state, &encoder->next);
    return key ? SL_ENCODED_KEY : changed ? SL_ENCODED_CHANGE : SL_ENCODED_NOTHING;
}

// How a symbol below SL_SYMBOL_FRESH makes a cell. A table, since the kinds come in no order that a branch could learn.
typedef struct Copy {
    int32_t offset;
    uint8_t material_mask, tint_mask, tint_shift;
} Copy;

enum { COPY_SYMBOLS = SL_SYMBOL_RETINT + SL_TINTS };

static void list_copies(ptrdiff_t stride, Copy copies[COPY_SYMBOLS])
{
    for (int i = 0; i < SL_CELLS_SOURCES; i++) {
        copies[SL_SYMBOL_SOURCE + i] = (Copy){(int32_t)sl_neighbour_offset(i, stride), UINT8_MAX, SL_TINTS - 1, 0};
    }
    copies[SL_SYMBOL_EMPTY] = (Copy){0};
    for (int i = 0; i < SL_TINTS; i++) {
        copies[SL_SYMBOL_RETINT + i] = (Copy){0, UINT8_MAX, SL_TINTS - 1, (uint8_t)i};
    }
}

static bool make_fresh(const SlCellPlanes *grid, int symbol, SlReader *tints, Patch *patch, int cell)
{
    const int material = symbol - SL_SYMBOL_FRESH, tint = sl_reader_u8(tints);
    if (material < 0 || material >= SL_MAX_MATERIALS || tint >= SL_TINTS) { return false; }
    patch->materials[cell] = (uint8_t)material;
    patch->tints[cell] = (uint8_t)tint;
    *grid->seen |= UINT64_C(1) << material;
    return true;
}

// Replaces the cells of a patch that `mask` marks.
static bool apply_symbols(const SlCellPlanes *grid, const Copy *copies, uint64_t mask, Patch *patch, SlParts *parts)
{
    SlReader *part = &parts->parts[SL_CELLS_SYMBOLS];
    const uint8_t *symbols = part->next, *materials = grid->materials + patch->start,
                  *tints = grid->tints + patch->start;
    size_t left = part->left;
    for (; mask && left; mask &= mask - 1, left--) {
        const int cell = __builtin_ctzll(mask), symbol = *symbols++;
        if (symbol >= COPY_SYMBOLS) {
            if (!make_fresh(grid, symbol, &parts->parts[SL_CELLS_TINTS], patch, cell)) { return false; }
            continue;
        }
        const Copy copy = copies[symbol];
        patch->materials[cell] = materials[cell + copy.offset] & copy.material_mask;
        patch->tints[cell] = (tints[cell + copy.offset] + copy.tint_shift) & copy.tint_mask;
    }
    *part = (SlReader){.next = symbols, .left = left};
    return mask == 0;
}

static bool make_patches(const SlCellPlanes *grid, SlParts *parts, SlBuffer *patches)
{
    const size_t segments = (size_t)grid->segments * (size_t)grid->rows;
    const uint8_t *modes = sl_reader_take(&parts->parts[SL_CELLS_MODES], segments);
    if (!modes) { return false; }
    size_t count = 0;
    for (size_t i = 0; i < segments; i++) { count += modes[i] != 0; }
    const uint8_t *masks = sl_reader_take(&parts->parts[SL_CELLS_MASKS], count * sizeof(uint64_t));
    Patch *patch = sl_buffer_resize(patches, count * sizeof *patch);
    if (!masks || !patch) { return false; }
    Copy copies[COPY_SYMBOLS];
    list_copies(grid->stride, copies);
    for (int row = 0; row < grid->rows; row++) {
        for (int segment = 0; segment < grid->segments; segment++) {
            const int mode = *modes++;
            if (mode == 0) { continue; }
            if (mode > SL_CELLS_SOURCES) { return false; }
            patch->start = row * grid->stride + segment * SL_CELLS_SEGMENT;
            const ptrdiff_t source = patch->start + copies[mode - 1].offset;
            memcpy(patch->materials, grid->materials + source, SL_CELLS_SEGMENT);
            memcpy(patch->tints, grid->tints + source, SL_CELLS_SEGMENT);
            uint64_t mask;
            memcpy(&mask, masks, sizeof mask);
            masks += sizeof mask;
            if (!apply_symbols(grid, copies, mask, patch++, parts)) { return false; }
        }
    }
    return true;
}

bool sl_cells_decode(SlBuffer *state, SlWorkspace *work, SlParts *parts)
{
    SlBuffer *spare = &work->spare;
    const int columns = (int)sl_take_varint(&parts->parts[SL_CELLS_HEAD], SL_MAX_GRID_SIDE);
    const int rows = (int)sl_take_varint(&parts->parts[SL_CELLS_HEAD], SL_MAX_GRID_SIDE);
    if (!(state->size == 0 ? make_empty(state, columns, rows) : has_size(state, columns, rows))) { return false; }
    const SlCellPlanes grid = view(state);
    if (!make_patches(&grid, parts, spare)) { return false; }
    const Patch *patches = (const Patch *)spare->data;
    for (size_t i = 0; i < spare->size / sizeof *patches; i++) {
        memcpy(grid.materials + patches[i].start, patches[i].materials, SL_CELLS_SEGMENT);
        memcpy(grid.tints + patches[i].start, patches[i].tints, SL_CELLS_SEGMENT);
    }
    return sl_parts_used_up(parts);
}

bool sl_cells_show(const SlBuffer *state, const SlMaterials *materials, SlFrameCells *cells, SlError *err)
{
    if (!has_size(state, cells->columns, cells->rows)) { return sl_fail(err, "the cells belong to another grid"); }
    const SlCellPlanes grid = view(state);
    copy_plane(cells->materials, grid.columns, grid.materials, grid.stride, &grid);
    copy_plane(cells->tints, grid.columns, grid.tints, grid.stride, &grid);
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        if ((*grid.seen >> id & 1) && !sl_materials_info(materials, id) &&
            memchr(cells->materials, id, (size_t)grid.columns * (size_t)grid.rows)) {
            return sl_fail(err, "the recipe has no material %d", id);
        }
    }
    return true;
}
