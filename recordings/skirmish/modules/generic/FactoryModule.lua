-- Keeps one helper, and otherwise builds the best fighter that the team can afford.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local Units = AICallOutsTbl.UnitStateCallOutsTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand

local factory, product

function GetName() return 'Factory' end
function GetClass() return TYPE.MASK_BUILDER_STATIC, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) factory = unit end
function DelUnit() factory = nil end

function CanUpdate()
  local hasHelper = EcoState.CountUnits(TYPE.MASK_ASSISTER_MOBILE) > 0
  product = EcoState.GetBestBuild(factory, hasHelper and TYPE.MASK_OFFENSE_MOBILE or TYPE.MASK_ASSISTER_MOBILE)
  return product ~= nil
end

function Update()
  if product then give(factory, { type = -product }) end
  product = nil
  return Units.IsUnitIdle(factory)
end
