-- Grows the base: mines, energy, a factory, towers, and then deeper mines.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local Units = AICallOutsTbl.UnitStateCallOutsTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand
local startOf = AICallOutsTbl.GameMapCallOutsTbl.GetStartPos

local builder, job

function GetName() return 'Builder' end
function GetClass() return TYPE.MASK_BUILDER_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) builder = unit end
function DelUnit() builder = nil end

local function near(kind, def, x, _, z)
  if not def then return nil end
  local siteX, siteY, siteZ = EcoState.FindBuildSite(def, x, z)
  return siteX and { kind = kind, def = def, at = { siteX, siteY, siteZ } }
end

local function onSpot(x, y, z, def)
  return def and { kind = 'METAL', def = def, at = { x, y, z } }
end

local function choose()
  local metal, energy = EcoState.GetIncome()
  local towers = EcoState.CountUnits(TYPE.MASK_DEFENSE_STATIC)
  if EcoState.IsStallingEnergy() or energy < 8 * metal then
    return near('ENERGY', UnitDefs.GetID('solar'), startOf())
  elseif metal > 5 and EcoState.CountUnits(TYPE.MASK_BUILDER_STATIC) == 0 then
    return near('FACTORY', EcoState.GetBestFactory(builder), startOf())
  end
  local exposed, cover = DefenseMatrix.GetLeastCoveredBuilding()
  return onSpot(EcoState.GetClosestFreeSpot(builder, 45))
    or cover == 0 and towers < 2 and near('DEFENSE', UnitDefs.GetID('tower'), Units.GetUnitPos(exposed))
    or onSpot(EcoState.GetClosestUpgradeableSpot(builder))
end

function CanUpdate()
  job = choose()
  return not not job
end

function Update()
  job.task = job.task or Tasks.Build(job.kind, job.def, unpack(job.at))
  if not Tasks.IsActive(job.task) then return true end
  if Units.IsUnitIdle(builder) then
    -- Another module has had the builder meanwhile, or the site has been taken.
    job.tries = (job.tries or 0) + 1
    if job.tries > 5 then Tasks.Leave(job.task) end
    give(builder, { type = -job.def, args = job.at })
  end
  return false
end
