// What a materials file says of heat and electricity. Temperatures are degrees Celsius.
#pragma once
#include "text/json_fields.h"

enum {
    SL_MOST_LATENT = 500, // degrees
    SL_PULSE_REST = 6,    // steps after a pulse in which a conductor takes no other, so that none runs backward
};

// What a form turns into at a temperature.
typedef struct SlHeatChange {
    bool happens;
    float at, latent;
    int becomes;
    int residue; // what `share` of the cells become instead
    float share, blast;
    int is_sealed; // it ignites throughout, and not only at its surface
} SlHeatChange;

typedef struct SlThermal {
    bool has_temperature, has_conductivity;
    float temperature; // of a new cell
    int stays;         // at that temperature
    float conductivity;
    SlHeatChange hotter, colder, ignites;
} SlThermal;

typedef enum SlCircuitRole { SL_INSULATOR, SL_WIRE, SL_SOURCE, SL_INVERTER, SL_SWITCH, SL_FUSE } SlCircuitRole;

// Both forms of a material have the same. The active form of a wire, an inverter or a switch is the live one.
typedef struct SlCircuit {
    int role;
    int steps;   // that it stays live, or for a source between its pulses
    float warms; // degrees a pulse
} SlCircuit;

typedef struct SlFormSpec SlFormSpec;
typedef struct SlMaterial SlMaterial;
typedef struct SlMaterials SlMaterials;

SlReadField sl_read_form;         // of json.c: the name of a form, into an int
SlReadField sl_read_temperature;  // into an SlThermal
SlReadField sl_read_conductivity; // the same
SlReadField sl_read_phase_change; // into an SlHeatChange
SlReadField sl_read_ignition;     // the same
SlReadField sl_read_circuit;      // into an SlCircuit

// Drops the changes of a form that a new list of reactions replaces.
void sl_thermal_yield_to_reactions(SlThermal *thermal);
// What is wrong with a material whose keys are each valid.
bool sl_thermal_check(const SlMaterial *material, SlError *err);
// Fills in what the files left out, once the material's phases are settled.
void sl_thermal_complete(SlMaterial *material, int id);
// 0 for a form of which no file said anything on heat or electricity.
uint64_t sl_thermal_hash(const SlMaterials *materials, const SlFormSpec *rules);
