// Which id each name gets. Private to this folder.
//
// The materials of release 1.0 have fixed ids, and users' files take the ids after them. The *extras*, built in since,
// have the last ids and give way to users' files, so that a file means what it did before they came.
#pragma once
#include "materials/forms.h"

// Gives the built-in file's materials their ids. `root` has a member with a valid name for each.
bool sl_declare_built_in(SlMaterials *materials, const cJSON *root, const char *name, SlError *err);
// Gives an id to a material of a later file, unless it has one. `text` is the whole file.
bool sl_declare_own(SlMaterials *materials, const cJSON *json, const char *text, SlError *err);
// Whether a file's material asks to keep all that it does not say of the built-in one of its name.
bool sl_asks_to_inherit(const cJSON *json);
// Keeps later files from taking the ids of the extras that this one names.
void sl_note_wanted_extras(SlMaterials *materials, const char *text);
