// The sand's part of a step, and how a slow one is abandoned.
//
// The sand changes in place, so it cannot stop half way. A step that looks slow is therefore taken on a copy, a draft,
// which may be thrown away at any moment. That choice never changes the result.
#include "dual/random.h"
#include "platform/clock.h"
#include "world/internal.h"

static const double SLOW_SECONDS = 0.2; // several times as long as copying the largest grid

static void pour_and_blow(const SlContents *contents, SlSand *sand, const atomic_bool *abandon)
{
    const SlRecipe *recipe = contents->laws->recipe;
    const SlCellSize size = contents->laws->cell_size;
    const uint32_t key = sl_contents_key(contents, SL_FOR_POURS);
    for (int i = 0; i < recipe->pour_count && !*abandon; i++) {
        SlFill pour = recipe->pours[i];
        pour.is_poured = true;
        pour.vy = 1; // from rest, a tap would choke on its own stream
        sl_sand_fill(sand, &pour, size, sl_random(key, (uint32_t)i));
    }
    for (int i = 0; i < recipe->fan_count && !*abandon; i++) {
        const SlFan *fan = &recipe->fans[i];
        sl_sand_blow(sand, &fan->shape, size, fan->vx / (float)size.pixels, fan->vy / (float)size.pixels);
    }
}

// After the step, so that a frame shows their cells at their temperatures.
static void run_heaters(const SlContents *contents, SlSand *sand, const atomic_bool *abandon)
{
    const SlRecipe *recipe = contents->laws->recipe;
    for (int i = 0; i < recipe->heater_count && !*abandon; i++) {
        sl_sand_run_heater(sand, &recipe->heaters[i], contents->laws->cell_size,
                           sl_contents_key(contents, SL_FOR_HEATING));
    }
}

// Returns false if it was abandoned, which leaves `sand` fit only to be destroyed.
static bool advance(SlContents *contents, SlSand *sand, const atomic_bool *abandon)
{
    const double start = sl_now();
    sl_sand_forget_changes(sand);
    pour_and_blow(contents, sand, abandon);
    sl_sand_step(sand, contents->step, abandon);
    run_heaters(contents, sand, abandon);
    if (*abandon) { return false; }
    contents->sand_was_slow = sl_now() - start > SLOW_SECONDS;
    return true;
}

bool sl_draft_sand_step(SlContents *contents, const atomic_bool *abandon, SlSand **draft)
{
    const bool looks_slow = contents->sand_was_slow || contents->laws->has_slow_pours;
    *draft = abandon && contents->sand && looks_slow ? sl_sand_copy(contents->sand) : NULL;
    if (!*draft || advance(contents, *draft, abandon)) { return true; }
    sl_sand_destroy(*draft);
    *draft = NULL;
    return false;
}

void sl_commit_sand_step(SlContents *contents, SlSand *draft)
{
    static const atomic_bool never = false;
    if (draft) {
        sl_sand_destroy(contents->sand);
        contents->sand = draft;
    } else if (contents->sand) {
        advance(contents, contents->sand, &never);
    }
}
