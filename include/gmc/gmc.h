/** @file
 * libgmc: one model checker for every modal logic. This header includes all the others.
 */
#ifndef GMC_GMC_H
#define GMC_GMC_H

#include <gmc/check.h>
#include <gmc/context.h>
#include <gmc/draw.h>
#include <gmc/explain.h>
#include <gmc/expr.h>
#include <gmc/formula.h>
#include <gmc/guard.h>
#include <gmc/logic.h>
#include <gmc/model.h>
#include <gmc/search.h>
#include <gmc/set.h>
#include <gmc/spec.h>
#include <gmc/symbolic.h>
#include <gmc/text.h>
#include <gmc/types.h>

#endif
