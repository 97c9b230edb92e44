// The loops are written for the compiler to vectorise.
#include "record/tracks.h"

// Comparisons, since a vector cannot index an array.
SL_INLINE int32_t for_temper(const int32_t values[SL_TEMPERS], int32_t temper)
{
    int32_t value = 0;
    for (int i = 0; i < SL_TEMPERS; i++) { value |= values[i] & -(temper == i); }
    return value;
}

void SL_SIMD_NAME(sl_tracks_forecast)(const SlTracks *tracks, int first, const SlMoveWeights *weights,
                                      SlForecast *forecast)
{
    const SlTracks own = *tracks;
    const int count = forecast->count = SL_MIN(own.count - first, SL_FORECAST_SIZE);
    int32_t last_weights[SL_TEMPERS], earlier_weights[SL_TEMPERS];
    for (int i = 0; i < SL_TEMPERS; i++) {
        last_weights[i] = (int32_t)weights[i].last;
        earlier_weights[i] = (int32_t)weights[i].earlier;
    }
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const int32_t temper = forecast->tempers[i] = sl_temper(&own, first + i);
        const int32_t last = for_temper(last_weights, temper), earlier = for_temper(earlier_weights, temper);
        for (int axis = 0; axis < 2; axis++) {
            const int32_t sum = last * own.move[axis][first + i] + earlier * own.earlier_move[axis][first + i];
            forecast->moves[axis][i] = (sum + (1 << SL_WEIGHT_SHIFT) / 2) >> SL_WEIGHT_SHIFT;
        }
    }
}
