// A back end that steps with the all-pairs loop, on one thread, and sums scents cell by cell.
#pragma once
#include "backend/backend.h"

SlBackend *plain_backend_create(void);
