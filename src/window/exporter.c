#include "window/exporter.h"
#include "text/words.h"

void sl_exporter_start(SlExporter *exporter, const SlExportPlan *plan)
{
    SlError err;
    exporter->export = sl_export_start(plan, exporter->recording, exporter->contexts, &err);
    if (!exporter->export) {
        sl_studio_notify(exporter->studio, sl_message(SL_MESSAGE_REFUSAL, "Could not export: %s", err.message));
    }
}

static void finish(SlExporter *exporter)
{
    const SlMessage outcome = sl_export_finish(exporter->export);
    exporter->export = NULL;
    sl_report("%s", outcome.text);
    sl_studio_notify(exporter->studio, outcome);
}

void sl_exporter_update(SlExporter *exporter)
{
    if (exporter->export && sl_export_is_over(exporter->export)) { finish(exporter); }
}

void sl_exporter_close(SlExporter *exporter)
{
    if (exporter->export) {
        sl_export_cancel(exporter->export);
        finish(exporter);
    }
    SlExportPlan plan;
    SlPath path;
    SlError err;
    if (!sl_studio_unsaved_film(exporter->studio, &plan)) { return; }
    if (sl_export_save_film(&plan, &path, &err)) {
        sl_report("Saved the film's keys as %s", path.text);
    } else {
        sl_report("somelife: could not save the film's keys: %s", err.message);
    }
}
