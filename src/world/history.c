#include "world/history.h"
#include "platform/memory.h"
#include <stdlib.h>
#include <zstd.h>

// Every stroke waits for a snapshot. Level 1 would take three times as long, to save about a tenth.
enum { QUICK_LEVEL = -1 };

bool sl_history_has(const SlHistory *history, SlHistorySide side) { return history->stacks[side].count > 0; }

// Returns exactly `*size` bytes from malloc, or NULL.
static void *compress(const SlBuffer *state, size_t *size)
{
    const size_t bound = ZSTD_compressBound(state->size);
    void *bytes = sl_grow(NULL, 0, bound);
    *size = bytes ? ZSTD_compress(bytes, bound, state->data, state->size, QUICK_LEVEL) : 0;
    void *shrunk = bytes && !ZSTD_isError(*size) ? realloc(bytes, *size) : NULL;
    if (!shrunk) { free(bytes); }
    return shrunk;
}

bool sl_history_push(SlHistory *history, SlHistorySide side, const SlRecipe *recipe, const SlBuffer *state,
                     SlError *err)
{
    SlSnapshot snapshot = {.recipe = recipe, .recipe_memory = sl_recipe_memory(recipe), .state_size = state->size};
    snapshot.bytes = compress(state, &snapshot.size);
    if (!snapshot.bytes || !SL_ARRAY_ADD(&history->stacks[side], snapshot)) {
        free(snapshot.bytes);
        return sl_fail(err, "not enough memory for undo");
    }
    sl_recipe_retain(recipe);
    return true;
}

const SlRecipe *sl_history_peek(const SlHistory *history, SlHistorySide side, SlBuffer *state, SlError *err)
{
    const SlSnapshot *top = &history->stacks[side].items[history->stacks[side].count - 1];
    void *room = sl_buffer_extend(state, top->state_size);
    if (room && !ZSTD_isError(ZSTD_decompress(room, top->state_size, top->bytes, top->size))) { return top->recipe; }
    sl_fail(err, "not enough memory for undo");
    return NULL;
}

static void drop(SlSnapshots *stack, int place)
{
    sl_recipe_release(stack->items[place].recipe);
    free(stack->items[place].bytes);
    SL_ARRAY_REMOVE(stack, place);
}

void sl_history_pop(SlHistory *history, SlHistorySide side)
{
    drop(&history->stacks[side], history->stacks[side].count - 1);
}

// Memory that several snapshots may hold between them.
typedef struct Share {
    uintptr_t address;
    size_t size;
} Share;

static int compare_shares(const void *a, const void *b)
{
    const uintptr_t first = ((const Share *)a)->address, second = ((const Share *)b)->address;
    return (first > second) - (first < second);
}

// What would be freed if the history were cleared; SIZE_MAX without the memory to find out.
static size_t bytes_held(const SlHistory *history, const SlRecipe *present)
{
    SL_ARRAY(Share) shares = {0};
    size_t total = 0;
    for (SlHistorySide side = SL_UNDO_SIDE; side <= SL_REDO_SIDE; side++) {
        for (int i = 0; i < history->stacks[side].count; i++) {
            const SlSnapshot *snapshot = &history->stacks[side].items[i];
            const SlRecipe *recipe = snapshot->recipe;
            total += snapshot->size;
            if (recipe != present) { SL_ARRAY_ADD(&shares, (Share){(uintptr_t)recipe, snapshot->recipe_memory.own}); }
            if (recipe->files != present->files) {
                SL_ARRAY_ADD(&shares, (Share){(uintptr_t)recipe->files, snapshot->recipe_memory.shared});
            }
        }
    }
    if (shares.count > 0) { qsort(shares.items, shares.count, sizeof(Share), compare_shares); }
    for (int i = 0; i < shares.count; i++) {
        if (i == 0 || shares.items[i].address != shares.items[i - 1].address) { total += shares.items[i].size; }
    }
    const bool failed = shares.failed;
    SL_ARRAY_FREE(&shares);
    return failed ? SIZE_MAX : total;
}

void sl_history_trim(SlHistory *history, const SlRecipe *present)
{
    for (SlHistorySide side = SL_UNDO_SIDE; side <= SL_REDO_SIDE; side++) {
        SlSnapshots *stack = &history->stacks[side];
        while (stack->count > 1 && bytes_held(history, present) > history->budget) { drop(stack, 0); }
    }
}

void sl_history_forget(SlHistory *history, SlHistorySide side)
{
    while (sl_history_has(history, side)) { sl_history_pop(history, side); }
    SL_ARRAY_FREE(&history->stacks[side]);
}

void sl_history_clear(SlHistory *history)
{
    sl_history_forget(history, SL_UNDO_SIDE);
    sl_history_forget(history, SL_REDO_SIDE);
}
