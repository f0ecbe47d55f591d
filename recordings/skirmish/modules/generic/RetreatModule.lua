-- A builder that is shot at runs for home, and stays there until it has been left alone for a while.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local CMD = AICommandConstsTbl.TypesTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand
local frame = AICallOutsTbl.SimStateCallOutsTbl.GetCurrSimFrame
local startOf = AICallOutsTbl.GameMapCallOutsTbl.GetStartPos

local CALM_FRAMES = 60
local builder, hitAt, isRunning

function GetName() return 'Retreat' end
function GetClass() return TYPE.MASK_BUILDER_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_EMERGENCY end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) builder = unit end
function DelUnit() builder = nil end
function UnitDamaged() hitAt = frame() end
function CanUpdate() return hitAt ~= nil end

function Update()
  if not isRunning then
    print('builder', builder, 'is under fire')
    isRunning = give(builder, { type = CMD.CMD_MOVE, args = { startOf() } }) >= 0
  end
  if frame() < hitAt + CALM_FRAMES then return false end
  hitAt, isRunning = nil, nil
  return true
end
