// A set of particles, with an array for each of the columns that dual/particle.h lists. Starts as {0}.
#pragma once
#include "base/common.h"
#include "base/error.h"
#include "dual/particle.h"

// Each array may be read this far past `capacity`, so that vector loops need no tail.
enum { SL_PARTICLE_PADDING = 16 };

#define SL_COLUMN_NUMBER(name, number, ...) number,
typedef enum SlColumn {
    SL_COMMON_COLUMNS(SL_COLUMN_NUMBER) SL_OPTIONAL_COLUMNS(SL_COLUMN_NUMBER) SL_COLUMN_COUNT,
    SL_FIRST_OPTIONAL_COLUMN = SL_COLUMN_SPECIES + 1
} SlColumn;
typedef unsigned SlColumnSet; // the bit `1 << number` for each optional column

typedef struct SlColumnInfo {
    const char *name;
    size_t size;   // of one value
    uint32_t most; // of an optional one
} SlColumnInfo;
extern const SlColumnInfo sl_columns[SL_COLUMN_COUNT];

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define SL_COMMON_ARRAY(name, number, type, stored_type) stored_type *name;
#define SL_OPTIONAL_ARRAY(name, ...) uint32_t *name;
// NOLINTEND(bugprone-macro-parentheses)
typedef struct SlParticles {
    int count, capacity;
    SlColumnSet optional;
    union { // NULL for a column that it lacks
        struct {
            SL_COMMON_COLUMNS(SL_COMMON_ARRAY)
            SL_OPTIONAL_COLUMNS(SL_OPTIONAL_ARRAY)
        };
        void *columns[SL_COLUMN_COUNT];
    };
} SlParticles;

size_t sl_particle_size(SlColumnSet optional); // the bytes that one takes in a set
void sl_particles_free(SlParticles *particles);
// Makes room for `capacity` particles and keeps those that are there.
bool sl_particles_reserve(SlParticles *particles, int capacity, SlError *err);
// Empties the set, and makes room for `capacity` particles with these optional columns.
bool sl_particles_reset(SlParticles *particles, SlColumnSet optional, int capacity, SlError *err);
// Copies a run of the columns from `first_column` on to the same places of a set with the same columns.
void sl_particles_copy_run(const SlParticles *from, const SlParticles *to, SlColumn first_column, int begin, int end);
// Replaces `copy` with the particles in order of id.
bool sl_particles_copy_by_id(const SlParticles *particles, SlParticles *copy, int threads, SlError *err);
// The index of an id among particles that are in order of id, or -1.
int sl_particles_find(const SlParticles *by_id, uint32_t id);
// The same in any order.
uint64_t sl_particles_hash(const SlParticles *particles);

#define SL_GET_COMMON(name, ...) particle.name = from->name[index];
#define SL_GET_OPTIONAL(name, ...) particle.name = from->name ? from->name[index] : 0;
SL_INLINE SlParticle sl_particles_get(const SlParticles *from, int index)
{
    SlParticle particle = {0};
    SL_COMMON_COLUMNS(SL_GET_COMMON)
    if (from->optional) { SL_OPTIONAL_COLUMNS(SL_GET_OPTIONAL) }
    return particle;
}

#define SL_SET_COMMON(name, number, type, stored_type) to->name[index] = (stored_type)particle.name;
#define SL_SET_OPTIONAL(name, ...)                                                                                     \
    if (to->name) { to->name[index] = particle.name; }
SL_INLINE void sl_particles_set(const SlParticles *to, int index, SlParticle particle)
{
    SL_COMMON_COLUMNS(SL_SET_COMMON)
    if (to->optional) { SL_OPTIONAL_COLUMNS(SL_SET_OPTIONAL) }
}

#define SL_CHECK_OPTIONAL(name, number, ...) possible &= particle.name <= sl_columns[number].most;
SL_INLINE bool sl_optional_columns_are_possible(SlParticle particle)
{
    bool possible = true;

    SL_OPTIONAL_COLUMNS(SL_CHECK_OPTIONAL)
    return possible;
}

// A view of `count` particles from `first` on. It owns nothing.
#define SL_SLICE_COMMON(name, ...) slice.name += first;
#define SL_SLICE_OPTIONAL(name, ...) slice.name = slice.name ? slice.name + first : NULL;
SL_INLINE SlParticles sl_particles_slice(const SlParticles *particles, int first, int count)
{
    SlParticles slice = *particles;
    slice.count = slice.capacity = count;
    SL_COMMON_COLUMNS(SL_SLICE_COMMON)
    SL_OPTIONAL_COLUMNS(SL_SLICE_OPTIONAL)
    return slice;
}
