#include "gpu/device.h"
#include "gl/zero.h"
#include "gpu/brush.comp.h"
#include "gpu/census.comp.h"
#include "gpu/change.comp.h"
#include "gpu/count.comp.h"
#include "gpu/creature.comp.h"
#include "gpu/drawable.h"
#include "gpu/sample.comp.h"
#include "gpu/scan.comp.h"
#include "gpu/scatter.comp.h"
#include "gpu/scent_across.comp.h"
#include "gpu/scent_down.comp.h"
#include "gpu/step.comp.h"
#include "gpu/stir.comp.h"
#include "gpu/travel.comp.h"
#include <stdio.h>
#include <stdlib.h>

enum { COMPUTE_VERSION = 43, MIB = 1 << 20, READBACK_SIZE = 4 * MIB };
// Each is a fraction of a second on the slowest of its kind.
static const double HARDWARE_PAIR_BUDGET = 3e9, SOFTWARE_PAIR_BUDGET = 2e7;
static const double CHECK_SPACING = 40;

static const char *const SOURCES[SL_PASSES] = {
    count_comp,  scan_comp, scatter_comp, step_comp,  creature_comp, scent_down_comp, scent_across_comp,
    travel_comp, stir_comp, change_comp,  brush_comp, census_comp,   sample_comp};
static const char *const TRAIT_NAMES[SL_TRAITS] = {"WRAP",    "TIGHT",   "GROUPED",     "TENT",
                                                   "REFINED", "LAYERED", "FEW_SPECIES", "RULE_GENES"};

static bool survey(SlGpu *gpu, SlError *err)
{
    const int version = epoxy_gl_version();
    if (version < COMPUTE_VERSION) {
        return sl_fail(err, "compute shaders need OpenGL 4.3, and this driver has %d.%d", version / 10, version % 10);
    }
    const int bindings = sl_gl_integer(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS);
    if (bindings < SL_GPU_BINDINGS) {
        return sl_fail(err, "the driver gives a shader %d buffers, and %d are needed", bindings, SL_GPU_BINDINGS);
    }
    GLint64 max_buffer_size = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &max_buffer_size);
    gpu->max_buffer_size = (size_t)max_buffer_size;
    snprintf(gpu->name, sizeof gpu->name, "%s", sl_gl_device_name());
    gpu->check_spacing = CHECK_SPACING;
    gpu->is_software = sl_gl_is_software();
    gpu->pair_budget = gpu->is_software ? SOFTWARE_PAIR_BUDGET : HARDWARE_PAIR_BUDGET;
    glGenBuffers(1, &gpu->readback.name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, gpu->readback.name);
    glBufferData(GL_COPY_WRITE_BUFFER, READBACK_SIZE, NULL, GL_STREAM_READ);
    gpu->zero = sl_gl_zero_create(err);
    return gpu->zero && sl_gl_check("cannot start", err);
}

SlGpu *sl_gpu_open(SlContextSource contexts, SlError *err)
{
    SlGpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        sl_fail(err, "not enough memory");
        return NULL;
    }
    gpu->context = sl_context_create(contexts, COMPUTE_VERSION, err);
    if (gpu->context && survey(gpu, err)) { return gpu; }
    sl_gpu_close(gpu);
    return NULL;
}

void sl_gpu_close(SlGpu *gpu)
{
    if (!gpu) { return; }
    sl_drawables_release(gpu);
    // Its objects go with the last context that shares them, which may yet draw a frame.
    if (gpu->context) { gpu->context->destroy(gpu->context); }
    free(gpu);
}

bool sl_gpu_is_software(const SlGpu *gpu) { return gpu->is_software; }

void sl_gpu_check_next_step(SlGpu *gpu) { gpu->next_check = 0; }

bool sl_gpu_distrust(SlGpu *gpu, const SlError *err)
{
    gpu->is_distrusted = true;
    gpu->fault = *err;
    return false;
}

bool sl_gpu_mismatch(SlGpu *gpu, SlError *err)
{
    sl_fail(err, "%s gives other bits than the CPU", gpu->name);
    return sl_gpu_distrust(gpu, err);
}

bool sl_gpu_take_failure(SlGpu *gpu)
{
    const bool failed = gpu->is_distrusted || gpu->was_lacking;
    gpu->was_lacking = false;
    return failed;
}

bool sl_gpu_enter(SlGpu *gpu, SlError *err)
{
    if (gpu->is_distrusted) { return sl_fail(err, "%s", gpu->fault.message); }
    if (gpu->context->make_current(gpu->context)) { return true; }
    sl_fail(err, "the GPU's OpenGL context was lost");
    return sl_gpu_distrust(gpu, err);
}

bool sl_gpu_compile(SlGpu *gpu, SlPass pass, unsigned traits, SlError *err)
{
    GLuint *programs = gpu->programs[gpu->has_optional_columns];
    GLuint *program = pass == SL_PASS_STEP ? &gpu->steps[gpu->has_optional_columns][traits] : &programs[pass];
    if (!*program) {
        char prelude[(SL_TRAITS + 1) * 64];
        int length =
            snprintf(prelude, sizeof prelude, "#define SL_HAS_OPTIONAL_COLUMNS %d\n", gpu->has_optional_columns);
        for (int trait = 0; trait < SL_TRAITS; trait++) {
            length += snprintf(prelude + length, sizeof prelude - (size_t)length, "const bool %s = %s;\n",
                               TRAIT_NAMES[trait], traits >> trait & 1 ? "true" : "false");
        }
        *program = sl_compute_create(prelude, SOURCES[pass], err);
    }
    if (*program) { programs[pass] = *program; }
    gpu->was_lacking |= !*program;
    return *program != 0;
}

void sl_gpu_use(const SlGpu *gpu, SlPass pass, const SlPassInput *input)
{
    const GLuint program = gpu->programs[gpu->has_optional_columns][pass];
    glUseProgram(program);
    for (GLuint binding = 0; binding < SL_GPU_BINDINGS; binding++) {
        if (input->buffers[binding]) { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, input->buffers[binding]); }
    }
    glUniform1iv(glGetUniformLocation(program, "arguments"), SL_GPU_ARGUMENTS, input->arguments);
}

void sl_gpu_dispatch(const SlGpu *gpu, SlPass pass, int begin, int end)
{
    glUniform2i(glGetUniformLocation(gpu->programs[gpu->has_optional_columns][pass], "range"), begin, end);
    sl_dispatch(sl_divide_up(end - begin, SL_GROUP_SIZE));
}

void sl_gpu_barrier(void) { glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT); }

void sl_gpu_run(const SlGpu *gpu, SlPass pass, const SlPassInput *input, int count)
{
    sl_gpu_use(gpu, pass, input);
    sl_gpu_dispatch(gpu, pass, 0, count);
    sl_gpu_barrier();
}

static void copy(GLuint from, size_t offset, GLuint to, size_t size)
{
    glBindBuffer(GL_COPY_READ_BUFFER, from);
    glBindBuffer(GL_COPY_WRITE_BUFFER, to);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)offset, 0, (GLsizeiptr)size);
}

static void download(const SlGpu *gpu, GLuint from, size_t offset, void *bytes, size_t size)
{
    copy(from, offset, gpu->readback.name, size);
    glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, bytes);
}

static bool grow(const SlGpu *gpu, SlGpuBuffer *buffer, size_t size, size_t keep, SlError *err)
{
    if (size > gpu->max_buffer_size) {
        return sl_fail(err, "this world needs a GPU buffer of %zu MiB, and the driver's limit is %zu MiB",
                       (size + MIB - 1) / MIB, gpu->max_buffer_size / MIB);
    }
    // With room to spare, so that a growing population is seldom copied. Clearing needs whole words.
    const size_t roomy = SL_MIN(SL_MAX(SL_MAX(size, buffer->size + buffer->size / 4), 1024), gpu->max_buffer_size);
    SlGpuBuffer grown = {.size = roomy / sizeof(uint32_t) * sizeof(uint32_t)};
    glGenBuffers(1, &grown.name);
    glBindBuffer(GL_COPY_WRITE_BUFFER, grown.name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)grown.size, NULL, GL_DYNAMIC_COPY);
    if (keep > 0) { copy(buffer->name, 0, grown.name, keep); }
    uint32_t word;
    download(gpu, grown.name, 0, &word, sizeof word); // some drivers find the memory only when it is used
    if (!sl_gl_check("cannot make a buffer for this world", err)) {
        sl_gpu_free(&grown);
        return false;
    }
    sl_gpu_free(buffer);
    *buffer = grown;
    return true;
}

bool sl_gpu_reserve(SlGpu *gpu, SlGpuBuffer *buffer, size_t size, size_t keep, SlError *err)
{
    const bool has_room = (buffer->name && size <= buffer->size) || grow(gpu, buffer, size, keep, err);
    gpu->was_lacking |= !has_room;
    return has_room;
}

void sl_gpu_free(SlGpuBuffer *buffer)
{
    glDeleteBuffers(1, &buffer->name);
    *buffer = (SlGpuBuffer){0};
}

void sl_gpu_clear(const SlGpu *gpu, const SlGpuBuffer *buffer) { sl_gl_zero(gpu->zero, buffer->name, buffer->size); }

void sl_gpu_write(const SlGpuBuffer *buffer, size_t offset, const void *bytes, size_t size)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

bool sl_gpu_read(SlGpu *gpu, const SlGpuBuffer *buffer, size_t offset, void *bytes, size_t size, SlError *err)
{
    for (size_t done = 0; done < size; done += READBACK_SIZE) {
        download(gpu, buffer->name, offset + done, (char *)bytes + done, SL_MIN(size - done, READBACK_SIZE));
    }
    return sl_gl_check("the GPU failed", err) || sl_gpu_distrust(gpu, err);
}

bool sl_gpu_read_list(SlGpu *gpu, const SlGpuBuffer *buffer, int count, SlAnyArray *list, size_t item_size,
                      SlError *err)
{
    if (count == 0) { return true; }
    void *room = sl_array_extend(list, count, item_size);
    return room ? sl_gpu_read(gpu, buffer, 0, room, (size_t)count * item_size, err)
                : sl_fail(err, "not enough memory for the GPU's results");
}
