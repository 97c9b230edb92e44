// What the step knows of the materials: each one's rules, and the byte tables that they compile to.
#pragma once
#include "materials/materials.h"
#include "materials/thermal.h"

// A material has two forms: idle, and active (burning, primed, rooted, hopping or loose). A cell's byte holds its form,
// which is the id with SL_ACTIVE, under a flag that belongs to its behaviour.
enum { SL_ACTIVE = SL_MAX_MATERIALS, SL_FORMS = 2 * SL_MAX_MATERIALS, SL_FORM_MASK = SL_FORMS - 1, SL_FLAG = SL_FORMS };

enum {
    SL_UNSET = -1,
    SL_MAX_REACTIONS = 12,
    SL_MAX_FLOW = 63,
    SL_MAX_LIFETIME = 255 * 128,
    SL_MAX_CELL_SPEED = 15, // cells a step, along each axis
    SL_MAX_WIND = 4,        // cells a step
    SL_WIND_UNITS = 32,     // in one cell a step
    SL_MAX_BLAST = 4000,    // and the greatest pressure
    SL_HIGH_PRESSURE = 120,
    SL_BLOCKS_AIR = 32, // more than the resistance of an air cell full of anything else
    SL_FOAM_TINTS = 3,
    SL_BANKS = SL_FORMS / 8,
};

typedef enum SlPhase { SL_SOLID, SL_POWDER, SL_RUBBLE, SL_LIQUID, SL_GASEOUS } SlPhase;
typedef enum SlReach { SL_REACH_ONE, SL_REACH_SIDES, SL_REACH_ALL, SL_REACH_FAR, SL_REACH_ABOVE } SlReach;
typedef enum SlPattern { SL_SPECKLED, SL_BANDED } SlPattern;
// What a cell does by itself. Those from SL_VINE on stop once they clear the cell's flag.
typedef enum SlBehaviour { SL_HOP, SL_FLY, SL_VINE, SL_THREAD, SL_FLOWER } SlBehaviour;
// What a reaction does that its other keys cannot say.
typedef enum SlReactionAction {
    SL_REMEMBER,
    SL_COPY,
    SL_CORRODE,
    SL_LACE,
    SL_TUNNEL,
    SL_ROOT,
    SL_IGNITE
} SlReactionAction;
// What a materials file calls the values of each, in their order. NULL ends them.
extern const char *const sl_phase_words[],
    *const sl_reach_words[], *const sl_pattern_words[], *const sl_behaviour_words[], *const sl_action_words[];

typedef struct SlFormSet {
    uint64_t words[2];
    bool is_open; // it has all that it does not name
} SlFormSet;

static inline bool sl_form_set_has(const SlFormSet *set, int form)
{
    return set->words[form / SL_ACTIVE] >> (form % SL_ACTIVE) & 1;
}

// The ints that name a form or an enum's value may be SL_UNSET. hash.c lists every key.
typedef struct SlReaction {
    SlFormSet with;
    float chance, blast, smoke;
    int reach, action;
    int becomes, makes, sprouts; // forms, for the cell, for its neighbour, and for an empty cell beside it
    int lifetime[2];             // of what it makes, where not 0
} SlReaction;

// What the active form takes from the idle one, and that from its phase, wherever it is SL_UNSET.
typedef struct SlBody {
    int phase, weight, firmness, flow, levels, airtight, spreads;
    int wet_firmness; // against liquids; it follows from the others
    float slip, wind, fall_speed;
} SlBody;

typedef struct SlFormSpec {
    SlBody body;
    int lifetime[2], leaves; // steps, or 0 for no end; and the form that follows
    int behaviour, pattern;
    int crushed; // the form that high pressure makes of it
    float crush_blast;
    float lift, pressure, smoke;
    int tick_shift;  // its shade counts its life down once in 1 << tick_shift steps
    int reaches_far; // some reaction does
    SlThermal thermal;
    SlCircuit circuit;
    bool sends_pulses;
    int reaction_count;
    SlReaction reactions[SL_MAX_REACTIONS];
} SlFormSpec;

typedef struct SlPalette {
    int count;
    uint32_t colors[SL_TINTS];
    float glow[2]; // of the first colour and of the last
} SlPalette;

typedef struct SlForm {
    SlFormSpec rules;
    SlPalette palette;
} SlForm;

typedef struct SlMaterial {
    SlForm forms[2];
    uint32_t foam;       // 0xRRGGBB, or 0 for none
    bool is_new;         // it has a name, and nothing else yet
    bool is_wanted;      // a file has named it
    bool lost_burning;   // it was made rubble, which has no second form
    SlMaterialInfo info; // the name is empty where no material has the id
} SlMaterial;

enum { // bits of SlTables.motion
    SL_SLIDES = 1,
    SL_FLOWS = 2,
    SL_DRIFTS = 4,
    SL_LEVELS = 8,
    SL_LIVELY = 16, // reacts, or has any bit of SlTables.life but SL_CRUSHABLE and SL_SPREADS
    SL_FALLS = 32,  // and so has momentum
    SL_WET = 64,    // a liquid that falls
    SL_IS_RUBBLE = 128,
};

enum { // bits of SlTables.life
    SL_AGES = 1,
    SL_VENTS = 2,
    SL_SPREADS = 4,
    SL_CRUSHABLE = 8,
    SL_TOUCHES_ALL = 16, // has a reaction that tests more than one neighbour
    SL_ALWAYS_ACTS = 32,
    SL_ACTS_IF_FLAGGED = 64,
    SL_REACTS = 128,
};

enum { SL_PIECE_SIZE = 16, SL_TABLE_PIECES = SL_FORMS / SL_PIECE_SIZE };

typedef struct SlTable {
    _Alignas(64) uint8_t of[SL_FORMS];
    // The same for processors that look up only 16 entries at once. Each piece is an XOR with the piece before it, and
    // the active half is also an XOR with the idle half, so most pieces are all 0 and need no look-up.
    uint8_t changes[SL_FORMS];
    uint8_t pieces; // a bit for each piece that has any change
} SlTable;

// Each distinct set of forms that something reacts with has one bit in one bank.
typedef struct SlBank {
    SlTable wants, offers;
} SlBank;

typedef struct SlTables {
    SlTable motion, life;
    SlTable airy;             // 255 for empty or a gas, and else 0
    SlTable weight, firmness; // a cell sinks through another whose firmness is less than its weight
    SlTable slip;             // a chance, in 128ths
    SlTable flow;
    SlTable wet_firmness;
    SlTable mass;                  // to the pressure, where water has 8
    SlTable viscosity;             // the share of its speed that it loses a step under pressure, in 256ths
    SlTable fall_speed;            // in 16ths of a cell a step
    SlTable foam_tint;             // the first of SL_FOAM_TINTS, or 0 for none
    SlTable wind;                  // in SL_WIND_UNITS
    SlTable tick_mask;             // it ages on steps that have none of these bits
    SlTable resistance;            // to the air
    SlTable lift, pressure, smoke; // in 255ths, but for the pressure
    SlTable first_tint, tint_scale, last_tint;
    SlBank banks[SL_BANKS];
    uint16_t fitting[SL_FORMS][SL_FORMS]; // a bit for each reaction of the one form that is with the other
    int bank_count;
    float least_wind; // no slower air moves anything
} SlTables;

struct SlMaterials {
    SlTables tables;
    SlMaterial all[SL_MAX_MATERIALS];
    bool has_built_ins; // the first file has been read
    bool is_from_above;
};

static inline const SlFormSpec *sl_form_spec(const SlMaterials *materials, int form)
{
    return &materials->all[form % SL_ACTIVE].forms[form / SL_ACTIVE].rules;
}

// A form of which nothing was said.
SlForm sl_blank_form(void);
SlMaterial sl_blank_material(void);
// Readies a table for processors that look up only 16 entries at once. Its `pieces` must be 0.
void sl_cut_into_pieces(const SlMaterials *materials, SlTable *table);
uint64_t sl_hash_form_name(const SlMaterials *materials, int form); // 0 for SL_UNSET
