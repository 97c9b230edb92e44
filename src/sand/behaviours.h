// What no table can say. A materials file chooses these by name, for any material.
#pragma once
#include "sand/actor.h"

void sl_behave(SlActor *actor, SlBehaviour behaviour);
// `toward` is the index in SL_NEIGHBOURS of the way to the other cell. Returns false if nothing came of it.
bool sl_act(SlActor *actor, SlReactionAction action, int toward);
// A cell from the green and blue of a sandspiel cell image.
SlCellValue sl_imported_cell(const SlSand *sand, int material, int shade, int state);
