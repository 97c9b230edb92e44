// The textbook GPU step: atomic binning into cells one cut-off wide, a prefix sum, and one thread for each particle
// over 3x3 cells.
//
// cc -O2 -fopenmp life_gpu.c -lEGL -lOpenGL -o life_gpu && ./life_gpu RECIPE STEPS
#define GL_GLEXT_PROTOTYPES
#include "workload.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <omp.h>

#define GLSL(...) #__VA_ARGS__ "\n"
enum { GROUP = 256, SCAN_BLOCK = 2048, BUFFERS = 8, CELL_BUFFER = 4 };

// clang-format off
static const char *COMMON = GLSL(
    layout(local_size_x = 256) in;
    layout(std430, binding = 0) buffer B0 { vec4 particles[]; };
    layout(std430, binding = 1) buffer B1 { vec4 sorted[]; };
    layout(std430, binding = 2) buffer B2 { int species[]; };
    layout(std430, binding = 3) buffer B3 { int sorted_species[]; };
    layout(std430, binding = 4) buffer B4 { int cells[]; };
    layout(std430, binding = 5) buffer B5 { int rank[]; };
    layout(std430, binding = 6) buffer B6 { int block_sums[]; };
    layout(std430, binding = 7) buffer B7 { vec4 rules[]; };
    shared int partial[256];
    int id() { return int(gl_GlobalInvocationID.x); }
    int lane() { return int(gl_LocalInvocationID.x); }
    int cell_of(vec4 p) { return int(p.y / REACH) * COLUMNS + int(p.x / REACH); }
    int sum_before(int value) {
        partial[lane()] = value;
        barrier();
        for (int gap = 1; gap < 256; gap *= 2) {
            int other = lane() >= gap ? partial[lane() - gap] : 0;
            barrier();
            partial[lane()] += other;
            barrier();
        }
        return partial[lane()] - value;
    });

static const char *PASSES[] = {
    GLSL(void main() { if (id() < COUNT) rank[id()] = atomicAdd(cells[cell_of(particles[id()])], 1); }),
    GLSL(void main() {
        int sum = 0;
        for (int k = id() * 8; k < id() * 8 + 8; k++) sum += cells[k];
        int offset = sum_before(sum);
        if (lane() == 255) block_sums[gl_WorkGroupID.x] = offset + sum;
        for (int k = id() * 8; k < id() * 8 + 8; k++) { int n = cells[k]; cells[k] = offset; offset += n; }
    }),
    GLSL(void main() {
        int share = (BLOCKS + 255) / 256, first = lane() * share, last = min(BLOCKS, first + share), sum = 0;
        for (int k = first; k < last; k++) sum += block_sums[k];
        int offset = sum_before(sum);
        for (int k = first; k < last; k++) { int n = block_sums[k]; block_sums[k] = offset; offset += n; }
    }),
    GLSL(void main() {
        for (int k = 0; k < 8; k++) cells[gl_WorkGroupID.x * 2048 + k * 256 + lane()] += block_sums[gl_WorkGroupID.x];
    }),
    GLSL(void main() {
        if (id() >= COUNT) return;
        int slot = cells[cell_of(particles[id()])] + rank[id()];
        sorted[slot] = particles[id()];
        sorted_species[slot] = species[id()];
    }),
    GLSL(void main() {
        if (id() >= COUNT) return;
        vec4 p = sorted[id()];
        int own = sorted_species[id()], column = int(p.x / REACH), row = int(p.y / REACH);
        for (int r = max(row - 1, 0); r <= min(row + 1, ROWS - 1); r++)
            for (int c = max(column - 1, 0); c <= min(column + 1, COLUMNS - 1); c++)
                for (int j = cells[r * COLUMNS + c], end = cells[r * COLUMNS + c + 1]; j < end; j++) {
                    vec2 away = p.xy - sorted[j].xy;
                    float d = length(away);
                    if (d == 0 || d > REACH) continue;
                    vec4 rule = rules[own * 32 + sorted_species[j]];
                    float force = d < rule.x ? min(1, rule.x / d - 1 + max(rule.z, 0)) : rule.w * (rule.y - d);
                    if (d <= rule.y) p.zw += away / d * force;
                }
        p.zw *= 1 - FRICTION;
        vec2 next = p.xy + p.zw;
        if (next.x < 0 || next.x >= WIDTH) p.z *= -0.5; else p.x = next.x;
        if (next.y < 0 || next.y >= HEIGHT) p.w *= -0.5; else p.y = next.y;
        particles[id()] = p;
        species[id()] = own;
    }),
};
// clang-format on
enum { PASS_COUNT = sizeof PASSES / sizeof *PASSES };

static void open_first_device(void)
{
    EGLDeviceEXT device;
    EGLint found;
    ((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &found);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    eglInitialize(display, NULL, NULL);
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        fprintf(stderr, "no OpenGL 4.3 context\n");
        exit(1);
    }
}

static GLuint compile(const char *constants, const char *pass)
{
    const char *parts[] = {constants, COMMON, pass};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 3, parts);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fputs(log, stderr);
        exit(1);
    }
    return program;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: life_gpu RECIPE STEPS\n");
        return 2;
    }
    static Workload w;
    workload_load(&w, argv[1]);
    open_first_device();
    const int steps = atoi(argv[2]), columns = (int)(w.width / w.reach) + 1, rows = (int)(w.height / w.reach) + 1;
    const int blocks = columns * rows / SCAN_BLOCK + 1, groups = (w.count + GROUP - 1) / GROUP;
    const int pass_groups[PASS_COUNT] = {groups, blocks, 1, blocks, groups, groups};
    char constants[512];
    snprintf(constants, sizeof constants,
             "#version 430\nconst int COUNT=%d, COLUMNS=%d, ROWS=%d, BLOCKS=%d;"
             "const float WIDTH=%d, HEIGHT=%d, REACH=%f, FRICTION=%f;\n",
             w.count, columns, rows, blocks, w.width, w.height, w.reach, w.friction);
    GLuint programs[PASS_COUNT], buffers[BUFFERS];
    for (int p = 0; p < PASS_COUNT; p++) { programs[p] = compile(constants, PASSES[p]); }

    const GLsizeiptr n = w.count;
    const GLsizeiptr sizes[BUFFERS] = {16 * n, 16 * n,      4 * n,         4 * n, 4L * blocks * SCAN_BLOCK,
                                       4 * n,  4L * blocks, sizeof w.rules};
    const void *contents[BUFFERS] = {[0] = w.particles, [2] = w.species, [7] = w.rules};
    glGenBuffers(BUFFERS, buffers);
    double seconds = 0;
    for (int run = 0; run < 2; run++) { // the first run warms the driver
        for (int b = 0; b < BUFFERS; b++) {
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, b, buffers[b]);
            glBufferData(GL_SHADER_STORAGE_BUFFER, sizes[b], contents[b], GL_DYNAMIC_COPY);
        }
        glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffers[CELL_BUFFER]);
        glFinish();
        const double start = omp_get_wtime();
        for (int step = 0; step < steps; step++) {
            glClearBufferData(GL_SHADER_STORAGE_BUFFER, GL_R32I, GL_RED_INTEGER, GL_INT, NULL);
            for (int p = 0; p < PASS_COUNT; p++) {
                glUseProgram(programs[p]);
                glDispatchCompute(pass_groups[p], 1, 1);
                glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
            }
        }
        glFinish();
        seconds = omp_get_wtime() - start;
    }
    printf("%.4f ms per step on %s\n", seconds * 1e3 / steps, glGetString(GL_RENDERER));
    return glGetError() != GL_NO_ERROR;
}
