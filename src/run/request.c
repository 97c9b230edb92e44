#include "run/request.h"

void sl_request_retain(const SlRequest *request)
{
    if (request->command.recipe) { sl_recipe_retain(request->command.recipe); }
    sl_frame_retain(request->saved);
}

void sl_request_release(const SlRequest *request)
{
    sl_recipe_release(request->command.recipe);
    sl_frame_release(request->saved);
}
