/* The parts of Chrono that are used. Its headers use PI as a name, where ours is a macro. */
#pragma once

#pragma push_macro("PI")
#undef PI
#include <chrono/physics/ChBody.h>
#include <chrono/physics/ChContactMaterialSMC.h>
#include <chrono/physics/ChLinkDistance.h>
#include <chrono/physics/ChLinkMate.h>
#include <chrono/physics/ChLinkTSDA.h>
#include <chrono/physics/ChLinkUniversal.h>
#include <chrono/physics/ChShaftBodyConstraint.h>
#include <chrono/physics/ChShaftsClutch.h>
#include <chrono/physics/ChShaftsGear.h>
#include <chrono/physics/ChShaftsGearbox.h>
#include <chrono/physics/ChShaftsGearboxAngled.h>
#include <chrono/physics/ChShaftsPlanetary.h>
#include <chrono/physics/ChSystemSMC.h>
#include <chrono/solver/ChConstraintThree.h>
#include <chrono/solver/ChConstraintTwoGenericBoxed.h>
#include <chrono/solver/ChSolver.h>
#include <chrono/solver/ChSystemDescriptor.h>
#pragma pop_macro("PI")
