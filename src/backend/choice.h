// Where particles are stepped.
#pragma once

typedef enum SlBackendChoice { SL_BACKEND_AUTO, SL_BACKEND_CPU, SL_BACKEND_GPU } SlBackendChoice;
