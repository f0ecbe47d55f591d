-- Sends each fighter at the enemy's base as soon as it is built. The ford mod replaces this.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local CMD = AICommandConstsTbl.TypesTbl
local Units = AICallOutsTbl.UnitStateCallOutsTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand
local startOf = AICallOutsTbl.GameMapCallOutsTbl.GetStartPos

local fighter

function GetName() return 'Attack' end
function GetClass() return TYPE.MASK_OFFENSE_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) fighter = unit end
function DelUnit() fighter = nil end
function CanUpdate() return Units.IsUnitIdle(fighter) end
function Update() return give(fighter, { type = CMD.CMD_ATTACK, args = { startOf(true) } }) == 0 end
