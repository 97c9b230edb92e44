// The run so far as a graph: species, materials, or one gene with its histogram.
#include "frame/creatures.h"
#include "studio/sentences.h"
#include "studio/state.h"
#include <math.h>

enum {
    PLOT_HEIGHT = 132,
    HISTOGRAM_HEIGHT = 72,
    AXIS_WIDTH = 34,
    AXIS_HEIGHT = 16,
    LEGEND_HEIGHT = 18,
    MOST_SIDESTEPS = 6
};

typedef struct Series {
    int index; // among a sample's values
    const char *name;
    uint32_t color;
    double high; // its value at the top of the graph; if each has its own scale
} Series;

typedef struct Graph {
    Series series[SL_MAX_SPECIES + SL_MAX_MATERIALS];
    int count;
    double low, high;
    bool has_own_scales;
} Graph;

static SlLabel short_number(double value)
{
    return fabs(value) >= 1e6   ? sl_label("%.3gM", value / 1e6)
           : fabs(value) >= 1e3 ? sl_label("%.3gk", value / 1e3)
                                : sl_label("%.3g", value);
}

// The least of 1, 2, 4, 6 or 8 times a power of ten that is no less, so that its half is round too.
static double round_up(double value)
{
    const double power = pow(10, floor(log10(value))), digit = ceil(value / power);
    return power * (digit <= 1 ? 1 : 2 * ceil(digit / 2));
}

static float most_of(const SlReadings *readings, int index)
{
    float most = 0;
    for (int i = 0; i < readings->sample_count; i++) { most = fmaxf(most, readings->samples[i].values[index]); }
    return most;
}

static const SlSample *latest(const SlStudio *studio)
{
    return &studio->readings.samples[studio->readings.sample_count - 1];
}

// Draws the well and the ends of the axis along its foot, and returns the room inside.
static SlRect draw_well(SlUi *ui, SlRect well, const char *left, const char *middle, const char *right)
{
    sl_draw_rect(ui, well, SL_CORNER, SL_COLOR_WELL);
    SlRect area = {well.x + AXIS_WIDTH, well.y + 10, well.width - AXIS_WIDTH - 8, well.height - AXIS_HEIGHT - 14};
    const SlRect foot = {area.x, area.y + area.height + 2, area.width, AXIS_HEIGHT};
    sl_draw_text(ui, foot, SL_TEXT_SMALL, SL_ALIGN_LEFT, SL_COLOR_DIM, left);
    sl_draw_text(ui, foot, SL_TEXT_SMALL, SL_ALIGN_CENTER, SL_COLOR_DISABLED, middle);
    sl_draw_text(ui, foot, SL_TEXT_SMALL, SL_ALIGN_RIGHT, SL_COLOR_DIM, right);
    return area;
}

static void draw_level(SlUi *ui, SlRect area, float share, const char *label)
{
    const float y = area.y + area.height * (1 - share);
    sl_draw_rect(ui, (SlRect){area.x, y, area.width, 1}, 0, SL_COLOR_CONTROL);
    sl_draw_text(ui, (SlRect){area.x - AXIS_WIDTH, y - 7, AXIS_WIDTH - 3, 14}, SL_TEXT_SMALL, SL_ALIGN_RIGHT,
                 SL_COLOR_DIM, label);
}

// Series that are equal would hide one another, so their lines are set side by side.
static float sidestep(const SlStudio *studio, const Graph *graph, int which)
{
    const float *values = latest(studio)->values, value = values[graph->series[which].index];
    int equals = 0;
    for (int other = 0; other < which; other++) { equals += values[graph->series[other].index] == value; }
    return value > 0 ? 2.0F * (equals % MOST_SIDESTEPS) : 0;
}

static void draw_series(SlStudio *studio, SlRect area, const Graph *graph, int which)
{
    const SlSample *samples = studio->readings.samples;
    const int count = studio->readings.sample_count, index = graph->series[which].index;
    const float steps = (float)(samples[count - 1].step - samples[0].step), aside = sidestep(studio, graph, which);
    const double high = graph->has_own_scales ? graph->series[which].high : graph->high;
    SlVector from = {area.x, NAN};
    for (int i = 0; i < count; i++) {
        const float value = samples[i].values[index];
        if (i > 0 && i < count - 1 && value == samples[i - 1].values[index] && value == samples[i + 1].values[index]) {
            continue;
        }
        const float along = count == 1 ? 1 : (float)(samples[i].step - samples[0].step) / steps;
        const float depth = area.height * (float)((high - value) / (high - graph->low)) + aside;
        const SlVector to = {area.x + area.width * along,
                             isnan(value) ? NAN : area.y + SL_CLAMP(depth, 0, area.height)};
        if (i == 0) { from.y = to.y; }
        if (!isnan(from.y) && !isnan(to.y)) { sl_draw_line(&studio->ui, from, to, 1.5F, graph->series[which].color); }
        from = to;
    }
}

static void draw_graph(SlStudio *studio, SlRect *column, const Graph *graph)
{
    SlUi *ui = &studio->ui;
    const SlRect area =
        draw_well(ui, sl_cut_row(column, PLOT_HEIGHT), sl_count_label((long long)studio->readings.samples[0].step).text,
                  "step", sl_count_label((long long)latest(studio)->step).text);
    for (int level = 0; level <= 2; level++) {
        const SlLabel value = short_number(graph->low + (graph->high - graph->low) * level / 2);
        draw_level(ui, area, level / 2.0F,
                   !graph->has_own_scales || level == 0 ? value.text
                   : level == 1                         ? "half"
                                                        : "peak");
    }
    for (int i = 0; i < graph->count; i++) {
        if (!studio->plot.is_hidden[graph->series[i].index]) { draw_series(studio, area, graph, i); }
    }
}

static void legend(SlStudio *studio, SlRect *column, const Graph *graph)
{
    SlUi *ui = &studio->ui;
    for (int i = 0; i < graph->count; i++) {
        const Series *series = &graph->series[i];
        bool *is_hidden = &studio->plot.is_hidden[series->index];
        SlRect item = sl_cut_grid_cell(column, i, 2, LEGEND_HEIGHT);
        *is_hidden ^= sl_button(ui, item, (SlButton){.flat = true, .tip = "Hide or show its line"});
        sl_draw_circle(ui, (SlVector){item.x + 8, item.y + item.height / 2}, 3.5F, *is_hidden, series->color);
        sl_cut_left(&item, 16);
        sl_cut_right(&item, SL_GAP);
        const SlLabel value = sl_count_label(llroundf(latest(studio)->values[series->index]));
        const SlRect place = sl_cut_right(&item, sl_text_width(ui, SL_TEXT_SMALL, value.text) + SL_GAP);
        sl_draw_text(ui, place, SL_TEXT_SMALL, SL_ALIGN_RIGHT, SL_COLOR_DIM, value.text);
        sl_draw_text(ui, item, SL_TEXT_SMALL, SL_ALIGN_LEFT, *is_hidden ? SL_COLOR_DISABLED : SL_COLOR_TEXT,
                     sl_title_case(series->name).text);
    }
}

static bool has_changed(const SlReadings *readings, int index)
{
    for (int i = 1; i < readings->sample_count; i++) {
        if (readings->samples[i].values[index] != readings->samples[0].values[index]) { return true; }
    }
    return false;
}

static void add_series(const SlStudio *studio, Graph *graph, int index, const char *name, uint32_t color)
{
    graph->series[graph->count++] = (Series){index, name, color, fmax(most_of(&studio->readings, index), 1)};
}

static void plot_counts(SlStudio *studio, SlRect *column, SlPlotKind kind)
{
    const SlRecipe *recipe = studio->recipe;
    Graph graph = {.high = 2, .has_own_scales = kind == SL_PLOT_ALL};
    for (int i = 0; kind != SL_PLOT_MATERIALS && i < recipe->species_count; i++) {
        add_series(studio, &graph, SL_SPECIES_VALUES + i, recipe->species[i].name, sl_species_color(studio, i));
    }
    for (int id = SL_EMPTY + 1; kind != SL_PLOT_SPECIES && id < SL_MAX_MATERIALS; id++) {
        const SlMaterialInfo *info = sl_materials_info(recipe->materials, id);
        const int index = SL_MATERIAL_VALUES + id;
        if (!studio->ui.held) { // a longer legend would move another control under the drag
            studio->plot.is_listed[id] =
                kind == SL_PLOT_ALL ? has_changed(&studio->readings, index) : most_of(&studio->readings, index) > 0;
        }
        if (info && studio->plot.is_listed[id]) {
            add_series(studio, &graph, index, info->name, sl_mix_colors(sl_opaque(info->color), SL_COLOR_TEXT, 0.2F));
        }
    }
    for (int i = 0; i < graph.count; i++) {
        const int index = graph.series[i].index;
        if (!studio->plot.is_hidden[index]) { graph.high = fmax(graph.high, most_of(&studio->readings, index)); }
    }
    graph.high = round_up(graph.high);
    draw_graph(studio, column, &graph);
    legend(studio, column, &graph);
}

static void draw_histogram(SlStudio *studio, SlRect *column, const SlGene *gene, const int *bars)
{
    SlUi *ui = &studio->ui;
    const SlRect area = draw_well(ui, sl_cut_row(column, HISTOGRAM_HEIGHT), short_number(gene->from).text, "now",
                                  short_number(gene->to).text);
    int most = 1;
    for (int i = 0; i < SL_HISTOGRAM_BARS; i++) { most = SL_MAX(most, bars[i]); }
    draw_level(ui, area, 1, short_number(most).text);
    draw_level(ui, area, 0, "0");
    for (int i = 0; i < SL_HISTOGRAM_BARS; i++) {
        const float height = ceilf(area.height * (float)bars[i] / (float)most), pitch = area.width / SL_HISTOGRAM_BARS;
        sl_draw_rect(ui, (SlRect){area.x + i * pitch, area.y + area.height - height, pitch - 1, height}, 0,
                     sl_species_color(studio, gene->species));
    }
}

static void plot_gene(SlStudio *studio, SlRect *column)
{
    const SlRecipe *recipe = studio->scene.frame->recipe;
    SlMenuItems list = {.count = 0};
    for (int i = 0; i < SL_MIN(recipe->gene_count, SL_MAX_PLOTTED_GENES); i++) {
        const SlGene *gene = &recipe->genes[i];
        sl_menu_add(&list, sl_label("%s: %s", recipe->species[gene->species].name,
                                    sl_trait_title(recipe, recipe->traits[gene->slot]).text)
                               .text)
            ->swatch = sl_opaque(sl_recipe_species_color(recipe, gene->species));
    }
    const int chosen = SL_MIN(studio->plot.gene, list.count - 1);
    const int picked = sl_drop_down(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), &list, chosen, NULL);
    if (picked >= 0) { studio->plot.gene = picked; }
    const SlGene *gene = &recipe->genes[chosen];
    Graph graph = {{{SL_GENE_VALUES + chosen, "", list.items[chosen].swatch, 0}},
                   1,
                   fminf(gene->from, gene->to),
                   fmaxf(gene->from, gene->to),
                   false};
    if (graph.high == graph.low) { graph.high++; }
    draw_graph(studio, column, &graph);
    draw_histogram(studio, column, gene, studio->readings.histograms[chosen]);
    const float mean = latest(studio)->values[SL_GENE_VALUES + chosen];
    sl_readout(&studio->ui, column, "Mean", isnan(mean) ? "none alive" : sl_label("%.3g", mean).text);
}

void sl_plot(SlStudio *studio, SlRect *column)
{
    static const char *const names[SL_PLOT_KINDS] = {"All", "Species", "Materials", "Genes"};
    const SlFrame *frame = studio->scene.frame;
    const bool offered[SL_PLOT_KINDS] = {studio->recipe->species_count > 0 && frame->cells,
                                         studio->recipe->species_count > 0, frame->cells != NULL,
                                         frame->recipe->gene_count > 0};
    const char *shown[SL_PLOT_KINDS];
    int kinds[SL_PLOT_KINDS], count = 0, chosen = 0;
    for (int kind = 0; kind < SL_PLOT_KINDS; kind++) {
        if (!offered[kind]) { continue; }
        if (kind == (int)studio->plot.kind) { chosen = count; }
        shown[count] = names[kind];
        kinds[count++] = kind;
    }
    if (count == 0 || studio->readings.sample_count == 0) { return; }
    sl_heading(&studio->ui, column, "OVER TIME");
    if (count > 1 && sl_choice(&studio->ui, sl_cut_row(column, SL_ROW_HEIGHT), NULL, shown, count, &chosen)) {
        studio->plot.kind = (SlPlotKind)kinds[chosen];
    }
    if (kinds[chosen] == SL_PLOT_GENES) {
        plot_gene(studio, column);
    } else {
        plot_counts(studio, column, (SlPlotKind)kinds[chosen]);
    }
}
