// fit.h: whether an observed Type is one that a written Form allows.
//
// It errs on one side only: what was not sampled, or could not be read, fits.
#pragma once

#include "clients/typings/inference/form.h"

// The members of `type` that `form` does not allow, or NULL.
const Type *fit_find_misfits(Inference *inference, const Form *form, const Type *type);
// Where inside an object the first misfit is, as ` (a.b was null)`. Nothing if it is the whole that does not fit.
void fit_append_reason(Buffer *out, Inference *inference, const Form *form, const Type *misfits);
