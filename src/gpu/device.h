// The inside of an SlGpu: its limits, its passes, and buffers.
#pragma once
#include "dual/gpu_layout.h"
#include "gl/program.h"
#include "gpu/gpu.h"

typedef enum SlPass {
    SL_PASS_COUNT,
    SL_PASS_SCAN,
    SL_PASS_SCATTER,
    SL_PASS_STEP,
    SL_PASS_CREATURE,
    SL_PASS_SCENT_DOWN,
    SL_PASS_SCENT_ACROSS,
    SL_PASS_TRAVEL,
    SL_PASS_STIR,
    SL_PASS_CHANGE,
    SL_PASS_BRUSH,
    SL_PASS_CENSUS,
    SL_PASS_SAMPLE,
    SL_PASSES
} SlPass;

// What the step is compiled for; see forces.glsl.
typedef enum SlShaderOption {
    SL_WRAP,
    SL_TIGHT,
    SL_GROUPED,
    SL_TENT,
    SL_REFINED,
    SL_LAYERED,
    SL_FEW_SPECIES,
    SL_RULE_GENES,
    SL_TRAITS
} SlShaderOption;

// Starts as {0}.
typedef struct SlGpuBuffer {
    GLuint name;
    size_t size;
} SlGpuBuffer;

enum { SL_GPU_BINDINGS = 8, SL_GPU_DRAWABLES = 8 }; // OpenGL promises no more bindings
typedef struct SlDrawable SlDrawable;

struct SlGpu {
    SlContext *context;
    char name[128];
    bool is_software;
    bool was_lacking; // see sl_gpu_take_failure
    bool is_distrusted;
    SlError fault;        // why
    double next_check;    // the time from which a step is checked
    double check_spacing; // how many times as long as a check took, the next one waits
    size_t max_buffer_size;
    double pair_budget;        // see sl_gpu_split
    bool has_optional_columns; // the particles of the back end that entered last, and so the programs in use
    GLuint programs[2][SL_PASSES], steps[2][1 << SL_TRAITS], zero; // by that flag
    SlGpuBuffer readback; // a buffer that is read directly may be moved out of the card's memory for good
    SlDrawable *drawables[SL_GPU_DRAWABLES];
};

bool sl_gpu_enter(SlGpu *gpu, SlError *err); // makes its context current; fails if it is distrusted
// Compiles a pass unless that was done before, and makes it the one that sl_gpu_use gives. `traits` is a bit for each
// SlShaderOption of the step, and 0 for any other pass.
bool sl_gpu_compile(SlGpu *gpu, SlPass pass, unsigned traits, SlError *err);

// What a pass is given. The buffers are in the order of its bindings, and 0 where it has none.
typedef struct SlPassInput {
    GLuint buffers[SL_GPU_BINDINGS];
    int arguments[SL_GPU_ARGUMENTS];
} SlPassInput;
void sl_gpu_use(const SlGpu *gpu, SlPass pass, const SlPassInput *input);
void sl_gpu_dispatch(const SlGpu *gpu, SlPass pass, int begin, int end); // the pass in use, for these indexes
void sl_gpu_barrier(void);
// All three, for the indexes up to `count`.
void sl_gpu_run(const SlGpu *gpu, SlPass pass, const SlPassInput *input, int count);

// Grows a buffer to at least `size` bytes. The first `keep` stay; the rest are undefined. On failure it is as it was.
bool sl_gpu_reserve(SlGpu *gpu, SlGpuBuffer *buffer, size_t size, size_t keep, SlError *err);
void sl_gpu_free(SlGpuBuffer *buffer);
void sl_gpu_clear(const SlGpu *gpu, const SlGpuBuffer *buffer);
void sl_gpu_write(const SlGpuBuffer *buffer, size_t offset, const void *bytes, size_t size);
// Waits for all earlier work. If any of that failed, so does this, and the GPU is distrusted.
bool sl_gpu_read(SlGpu *gpu, const SlGpuBuffer *buffer, size_t offset, void *bytes, size_t size, SlError *err);
// Adds the buffer's first `count` items to an SL_ARRAY.
#define SL_GPU_READ_LIST(gpu, buffer, count, list, err)                                                                \
    sl_gpu_read_list(gpu, buffer, (int)(count), &(list)->any, SL_ITEM_SIZE(list), err)
bool sl_gpu_read_list(SlGpu *gpu, const SlGpuBuffer *buffer, int count, SlAnyArray *list, size_t item_size,
                      SlError *err);
