//===- Enums.td - Enumerations of the asc dialect -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The values are those of the C++ enumerations in include/asc.
//
//===----------------------------------------------------------------------===//

#ifndef ASC_DIALECT_IR_ENUMS_TD
#define ASC_DIALECT_IR_ENUMS_TD

include "mlir/IR/EnumAttr.td"

/// An enum whose cases count from 0. `snake_case` in IR is `SNAKE_CASE` in C++.
class Asc_Enum<string name, string summary, list<string> cases>
    : I64EnumAttr<name, summary,
                  !foreach(i, !range(cases),
                           I64EnumAttrCase<!toupper(cases[i]), i, cases[i]>)> {
  let cppNamespace = "::mlir::asc";
}

def Asc_Position : Asc_Enum<"Position", "tensor position",
    ["gm", "a1", "a2", "b1", "b2", "c1", "c2", "co1", "co2", "vecin", "vecout",
     "veccalc", "max", "tscm", "c2pipe2gm"]>;

def Asc_Memory : Asc_Enum<"Memory", "local memory",
    ["ub", "l1", "l0a", "l0b", "l0c", "bt", "fb"]>;

def Asc_CmpMode : Asc_Enum<"CmpMode", "comparison",
    ["lt", "gt", "eq", "le", "ge", "ne"]>;

def Asc_RoundMode : Asc_Enum<"RoundMode", "rounding mode",
    ["none", "rint", "floor", "ceil", "round", "trunc", "odd"]>;

def Asc_Pipe : Asc_Enum<"Pipe", "pipe",
    ["s", "v", "m", "mte1", "mte2", "mte3", "all", "mte4", "mte5", "v2",
     "fix"]>;

def Asc_Event : Asc_Enum<"Event", "source and destination pipe of a flag",
    ["mte2_mte1", "mte1_mte2", "mte1_m", "m_mte1", "mte2_v", "v_mte2", "mte3_v",
     "v_mte3", "m_v", "v_m", "v_v", "mte3_mte1", "mte1_mte3", "mte1_v",
     "mte2_m", "m_mte2", "v_mte1", "m_fix", "fix_m", "mte3_mte2", "mte2_mte3",
     "s_v", "v_s", "s_mte2", "mte2_s", "s_mte3", "mte3_s", "mte2_fix",
     "fix_mte2", "fix_s", "m_s", "fix_mte3", "mte1_fix", "fix_mte1",
     "fix_fix"]>;

#endif // ASC_DIALECT_IR_ENUMS_TD
