// Carries out the exports that the studio asks for, and tells it how they went.
#pragma once
#include "studio/studio.h"

typedef struct SlExporter {
    SlStudio *studio;
    const char *recording;
    SlContextSource contexts;
    SlExport *export; // under way, or NULL
} SlExporter;

void sl_exporter_start(SlExporter *exporter, const SlExportPlan *plan);
void sl_exporter_update(SlExporter *exporter);
// Cancels what is under way, and saves keys that would be lost.
void sl_exporter_close(SlExporter *exporter);
