-- Fighters gather in threes. Then they help another group's attack, or fall on the biggest cluster in sight,
-- or else march on the enemy's base.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local CMD = AICommandConstsTbl.TypesTbl
local Units = AICallOutsTbl.UnitStateCallOutsTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand
local startOf = AICallOutsTbl.GameMapCallOutsTbl.GetStartPos

local SIZE = 3
local units, hasSetOut, task = {}, false, nil

function GetName() return 'Wave' end
function GetClass() return TYPE.MASK_OFFENSE_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return SIZE end
function CanAddUnit() return not hasSetOut end
function AddUnit(_, unit) units[#units + 1] = unit end

function DelUnit(_, unit)
  for i = #units, 1, -1 do
    if units[i] == unit then table.remove(units, i) end
  end
end

local function attack(...)
  for _, unit in ipairs(units) do give(unit, { type = CMD.CMD_ATTACK, args = { ... } }) end
end

function CanUpdate()
  return hasSetOut or #units == SIZE
end

function Update()
  hasSetOut = true
  if Tasks.IsActive(task) then return false end
  local theirs = Tasks.GetAttacks()[1]
  if theirs and Tasks.AssistAttack(theirs.id) then
    task = theirs.id
    attack(theirs.x, theirs.y, theirs.z)
    return false
  end
  local _, _, _, count, core = DefenseMatrix.GetBiggestEnemyCluster()
  if core then
    task = Tasks.Attack(core)
    print('attacking a cluster of', count)
    attack(core)
  elseif Units.IsUnitIdle(units[1]) then
    local x, y, z = startOf(true)
    attack(x + math.random(-20, 20), y, z + math.random(-25, 25))
  end
  return false
end
