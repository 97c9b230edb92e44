#include "materials/forms.h"
#include "platform/memory.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

SlMaterial sl_blank_material(void)
{
    return (SlMaterial){.forms = {sl_blank_form(), sl_blank_form()}, .info = {.drag = SL_UNSET, .opacity = SL_UNSET}};
}

SlMaterials *sl_materials_create(void)
{
    SlMaterials *materials = sl_allocate(sizeof *materials);
    if (!materials) { return NULL; }
    memset(materials, 0, sizeof *materials);
    for (int id = 0; id < SL_MAX_MATERIALS; id++) { materials->all[id] = sl_blank_material(); }
    // The step needs these two, whatever the files say.
    memcpy(materials->all[SL_EMPTY].info.name, "empty", sizeof "empty");
    memcpy(materials->all[SL_WALL].info.name, "wall", sizeof "wall");
    materials->all[SL_EMPTY].forms[0].rules.body.phase = SL_GASEOUS;
    materials->all[SL_WALL].forms[0].rules.body.airtight = true;
    return materials;
}

void sl_materials_destroy(SlMaterials *materials) { sl_free_aligned(materials); }

size_t sl_materials_memory(void) { return sizeof(SlMaterials); }

const SlMaterialInfo *sl_materials_info(const SlMaterials *materials, int id)
{
    const bool exists = id >= 0 && id < SL_MAX_MATERIALS && materials->all[id].info.name[0];
    return exists ? &materials->all[id].info : NULL;
}

int sl_materials_find(const SlMaterials *materials, const char *name)
{
    for (int id = 0; id < SL_MAX_MATERIALS && *name; id++) {
        if (strcasecmp(materials->all[id].info.name, name) == 0) { return id; }
    }
    return -1;
}
