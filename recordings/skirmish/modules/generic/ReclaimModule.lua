-- Breaks off to take the metal of a wreck nearby.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local CMD = AICommandConstsTbl.TypesTbl
local Units = AICallOutsTbl.UnitStateCallOutsTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand

local builder, wreck

function GetName() return 'Reclaim' end
function GetClass() return TYPE.MASK_BUILDER_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_REACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) builder = unit end
function DelUnit() builder = nil end

function CanUpdate()
  wreck = not EcoState.IsExceedingMetal() and EcoState.GetClosestWreck(builder, 40)
  return not not wreck
end

function Update()
  if wreck then give(builder, { type = CMD.CMD_RECLAIM, args = { wreck } }) end
  wreck = nil
  return Units.IsUnitIdle(builder)
end
