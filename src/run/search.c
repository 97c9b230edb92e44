#include "run/search.h"
#include "frame/measures.h"
#include "platform/parallel.h"
#include "platform/thread.h"
#include "recipe/generator.h"

typedef struct Search {
    const SlSearchDesc *desc;
    SlSearchProgress *progress;
    const atomic_bool *stop;

    SlMonitor monitor; // over all that follows
    int64_t begun;
    SlFinding finding;
    bool failed;
    SlError failure;
} Search;

static SlRecipe *generate(bool is_ecology, uint64_t seed, SlError *err)
{
    return (is_ecology ? sl_generate_ecology : sl_generate_recipe)(seed, err);
}

bool sl_write_generated(bool is_ecology, uint64_t seed, SlBuffer *text, SlError *err)
{
    SlRecipe *recipe = generate(is_ecology, seed, err);
    if (!recipe) { return false; }
    sl_recipe_write(recipe, text);
    sl_recipe_release(recipe);
    return !text->failed || sl_fail(err, "not enough memory for a recipe");
}

static bool measure(SlWorld *world, SlMeasures *measures, SlError *err)
{
    if (!sl_measures_wants(measures, sl_world_info(world).step)) { return true; }
    const SlFrame *frame = sl_world_frame(world, SL_FRAME_PARTICLES, err);
    if (!frame) { return false; }
    sl_measures_add(measures, frame);
    sl_frame_release(frame);
    return true;
}

static SlStepResult score_world(const Search *search, SlWorld *world, double *score, SlError *err)
{
    SlMeasures *measures = sl_measures_create(0, (uint64_t)search->desc->steps);
    const bool is_ready = measures ? measure(world, measures, err) : sl_fail(err, "not enough memory for a trial");
    SlStepResult result = is_ready ? SL_STEP_DONE : SL_STEP_FAILED;
    for (int64_t step = 0; step < search->desc->steps && result == SL_STEP_DONE; step++) {
        result = *search->stop ? SL_STEP_ABANDONED : sl_world_step(world, search->stop, err);
        if (result == SL_STEP_DONE && !measure(world, measures, err)) { result = SL_STEP_FAILED; }
    }
    const SlScore scores = sl_measures_result(measures);
    *score = search->desc->is_for_ecology ? scores.ecology : scores.score;
    sl_measures_destroy(measures);
    return result;
}

static SlStepResult try_seed(const Search *search, uint64_t seed, double *score, SlError *err)
{
    const SlWorldDesc desc = {.threads = 1, .simd = search->desc->simd};
    SlRecipe *recipe = generate(search->desc->is_for_ecology, seed, err);
    SlWorld *world = recipe ? sl_world_create(&desc, recipe, recipe->seed, err) : NULL;
    const SlStepResult result = world ? score_world(search, world, score, err) : SL_STEP_FAILED;
    sl_world_destroy(world);
    sl_recipe_release(recipe);
    return result;
}

static void note_trial(Search *search, uint64_t seed, double score)
{
    SlFinding *best = &search->finding;
    const uint64_t first = search->desc->first_seed; // seeds wrap round, so they are compared as distances from it
    if (best->tried == 0 || score > best->score || (score == best->score && seed - first < best->seed - first)) {
        best->seed = seed;
        best->score = score;
    }
    best->tried++;
    search->progress(search->desc, best);
}

static void take_trials(void *context)
{
    Search *search = context;
    sl_monitor_lock(&search->monitor);
    while (search->begun < search->desc->trials && !search->failed && !*search->stop) {
        const uint64_t seed = search->desc->first_seed + (uint64_t)search->begun++;
        sl_monitor_unlock(&search->monitor);
        SlError err;
        double score = 0;
        const SlStepResult result = try_seed(search, seed, &score, &err);
        sl_monitor_lock(&search->monitor);
        if (result == SL_STEP_DONE) { note_trial(search, seed, score); }
        if (result == SL_STEP_FAILED) {
            search->failed = true;
            search->failure = err;
        }
    }
    sl_monitor_unlock(&search->monitor);
}

bool sl_search(const SlSearchDesc *desc, SlSearchProgress *progress, const atomic_bool *stop, SlFinding *finding,
               SlError *err)
{
    Search search = {desc, progress, stop, .finding = {.seed = desc->first_seed}};
    sl_monitor_init(&search.monitor);
    SlThread helpers[SL_MAX_THREADS];
    const int64_t wanted = SL_MIN(SL_MIN(desc->threads, SL_MAX_THREADS), desc->trials) - 1;
    int count = 0;
    // With fewer threads than were wanted it is only slower.
    while (count < wanted && sl_thread_create(&helpers[count], take_trials, &search, err)) { count++; }
    take_trials(&search);
    for (int i = 0; i < count; i++) { sl_thread_join(helpers[i]); }
    sl_monitor_destroy(&search.monitor);
    *finding = search.finding;
    *err = search.failure;
    return !search.failed;
}
