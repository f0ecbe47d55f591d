---@meta
-- Spoor's API for group modules, for the Lua language server. Add this folder to `workspace.library`.
-- Positions have y up. A function that takes a unit returns nothing unless the unit is alive and of the caller's team.

AIModuleClassConstsTbl = {
  TypeMasksTbl = {
    MASK_BUILDER_MOBILE = 1,
    MASK_BUILDER_STATIC = 2,
    MASK_ASSISTER_MOBILE = 4,
    MASK_ASSISTER_STATIC = 8,
    MASK_E_PRODUCER_MOBILE = 16,
    MASK_E_PRODUCER_STATIC = 32,
    MASK_M_PRODUCER_MOBILE = 64,
    MASK_M_PRODUCER_STATIC = 128,
    MASK_E_STORAGE_MOBILE = 256,
    MASK_E_STORAGE_STATIC = 512,
    MASK_M_STORAGE_MOBILE = 1024,
    MASK_M_STORAGE_STATIC = 2048,
    MASK_DEFENSE_STATIC = 4096,
    MASK_DEFENSE_MOBILE = 8192,
    MASK_OFFENSE_STATIC = 16384,
    MASK_OFFENSE_MOBILE = 32768,
    MASK_INTEL_MOBILE = 65536,
    MASK_INTEL_STATIC = 131072,
  },
  TerrainMasksTbl = {
    MASK_LAND = 1,
    MASK_WATER_SURFACE = 2,
    MASK_WATER_SUBMERGED = 4,
    MASK_AIR = 8,
  },
  WeaponMasksTbl = {
    MASK_ARMED = 1,
    MASK_NUKE = 2,
    MASK_ANTINUKE = 4,
    MASK_SHIELD = 8,
    MASK_STOCKPILE = 16,
    MASK_MANUALFIRE = 32,
  },
  RoleMasksTbl = {
    MASK_SCOUT = 1,
    MASK_RAIDER = 2,
    MASK_ASSAULT = 4,
    MASK_ARTILLERY = 8,
    MASK_ANTIAIR = 16,
    MASK_STRIKER = 32,
  },
}

AIModulePriorityConstsTbl = {
  LUAMODULE_PRIORITY_EMERGENCY = 0,
  LUAMODULE_PRIORITY_REACTIVE = 1,
  LUAMODULE_PRIORITY_PROACTIVE = 2,
}

AICommandConstsTbl = {
  TypesTbl = {
    CMD_STOP = 0,
    CMD_WAIT = 5,
    CMD_MOVE = 10,
    CMD_ATTACK = 20,
    CMD_GUARD = 25,
    CMD_REPAIR = 40,
    CMD_RECLAIM = 90,
    CMD_CLOAK = 95,
    CMD_DGUN = 105,
    CMD_RESURRECT = 125,
    CMD_CAPTURE = 130,
  },
  OptionsTbl = {
    META_KEY = 4,
    DONT_REPEAT = 8,
    RIGHT_MOUSE_KEY = 16,
    SHIFT_KEY = 32,
    CONTROL_KEY = 64,
    ALT_KEY = 128,
  },
}

AICallOutsTbl = {
  SimStateCallOutsTbl = {},
  UnitStateCallOutsTbl = {},
  EcoStateCallOutsTbl = {},
  GameMapCallOutsTbl = {},
  CommandCallOutsTbl = {},
}
UnitDefs, EcoState, DefenseMatrix, Tasks, Events = {}, {}, {}, {}, {}

---@class Command
---@field type integer A CMD_ constant, or a definition's id negated, to build it.
---@field args? number[] x, y and z, or a unit.
---@field opts? integer With SHIFT_KEY it is queued.
---@field ttl? integer The frame at which it expires.

---@alias BuildKind 'FACTORY' | 'METAL' | 'ENERGY' | 'DEFENSE'

---@return integer
function AICallOutsTbl.SimStateCallOutsTbl.GetInitSimFrame() end

---A frame is a tick.
---@return integer
function AICallOutsTbl.SimStateCallOutsTbl.GetCurrSimFrame() end

---@return boolean
function AICallOutsTbl.SimStateCallOutsTbl.IsPaused() end

---@param unitID integer
---@return number? x, number? y, number? z
function AICallOutsTbl.UnitStateCallOutsTbl.GetUnitPos(unitID) end

---Distance a frame.
---@param unitID integer
---@return number? x, number? y, number? z
function AICallOutsTbl.UnitStateCallOutsTbl.GetUnitVel(unitID) end

---@param unitID integer
---@return number? health, number? maxHealth
function AICallOutsTbl.UnitStateCallOutsTbl.GetUnitHealth(unitID) end

---@param unitID integer
---@return integer?
function AICallOutsTbl.UnitStateCallOutsTbl.GetUnitDefID(unitID) end

---Whether its queue is empty.
---@param unitID integer
---@return boolean?
function AICallOutsTbl.UnitStateCallOutsTbl.IsUnitIdle(unitID) end

---@return boolean
function AICallOutsTbl.EcoStateCallOutsTbl.IsStallingMetal() end

---@return boolean
function AICallOutsTbl.EcoStateCallOutsTbl.IsStallingEnergy() end

---From 0 to 1.
---@return number
function AICallOutsTbl.GameMapCallOutsTbl.GetAmountOfLand() end

---@return number
function AICallOutsTbl.GameMapCallOutsTbl.GetAmountOfWater() end

---The team's own, or the next team's.
---@param ofEnemy? boolean
---@return number x, number y, number z
function AICallOutsTbl.GameMapCallOutsTbl.GetStartPos(ofEnemy) end

---@param unitID integer
---@param command Command
---@return integer status 0, or -1 if it is refused
function AICallOutsTbl.CommandCallOutsTbl.GiveCommand(unitID, command) end

---@param name string
---@return integer?
function UnitDefs.GetID(name) end

---@param defID integer
---@return { id: integer, name: string, speed: number, health: number, cost: table, masks: table, buildOptions: integer[] }?
function UnitDefs.Get(defID) end

---A second, averaged over the last ten updates.
---@return number metal, number energy
function EcoState.GetIncome() end

---What is asked for, even if it cannot be paid.
---@return number metal, number energy
function EcoState.GetUsage() end

---@return number metal, number energy
function EcoState.GetStock() end

---Under a tenth of the storage, and falling.
---@return boolean
function EcoState.IsStallingMetal() end

---@return boolean
function EcoState.IsStallingEnergy() end

---Over nine tenths of the storage, and rising.
---@return boolean
function EcoState.IsExceedingMetal() end

---@return boolean
function EcoState.IsExceedingEnergy() end

---The team's units that have these type bits, finished or not.
---@param required? integer
---@return integer
function EcoState.CountUnits(required) end

---Whether stock and net income cover it by the time that this builder would finish.
---@param unitID integer
---@param defID integer
---@return boolean?
function EcoState.CanAfford(unitID, defID) end

---The dearest affordable option with all required and no excluded type bits.
---@param unitID integer
---@param required? integer
---@param excluded? integer
---@return integer? defID
function EcoState.GetBestBuild(unitID, required, excluded) end

---The one whose products can go on most of the map. Bots win on hilly land.
---@param unitID integer
---@return integer? defID
function EcoState.GetBestFactory(unitID) end

---With the cheapest extractor that the unit can build.
---@param unitID integer
---@param within? number
---@return number? x, number? y, number? z, integer? defID
function EcoState.GetClosestFreeSpot(unitID, within) end

---One of the team's, with a better extractor that the unit can build on it.
---@param unitID integer
---@param within? number
---@return number? x, number? y, number? z, integer? defID
function EcoState.GetClosestUpgradeableSpot(unitID, within) end

---@param unitID integer
---@param within number
---@return integer? wreckID
function EcoState.GetClosestWreck(unitID, within) end

---The nearest free place, clear of spots and of what Tasks.Build has planned.
---@param defID integer
---@param x number
---@param z number
---@return number? x, number? y, number? z
function EcoState.FindBuildSite(defID, x, z) end

---The damage a second of the team's static weapons that reach the cell.
---@param x number
---@param z number
---@return number
function DefenseMatrix.GetCoverage(x, z) end

---@return integer? unitID, number? coverage
function DefenseMatrix.GetLeastCoveredBuilding() end

---Around the visible enemy with most others in the radius, three spacings by default.
---@param radius? number
---@return number? x, number? y, number? z, integer? count, integer? unitID
function DefenseMatrix.GetBiggestEnemyCluster(radius) end

---It ends when that is built there, or when this group is gone or leads another build.
---@param kind BuildKind
---@param defID integer
---@param x number
---@param y number
---@param z number
---@return integer? taskID
function Tasks.Build(kind, defID, x, y, z) end

---On a visible enemy. It ends when that is gone.
---@param enemyID integer
---@return integer? taskID
function Tasks.Attack(enemyID) end

---@param taskID integer
---@return boolean
function Tasks.AssistBuild(taskID) end

---@param taskID integer
---@return boolean
function Tasks.AssistAttack(taskID) end

---A lead that leaves ends the task.
---@param taskID integer
function Tasks.Leave(taskID) end

---@param taskID? integer
---@return boolean
function Tasks.IsActive(taskID) end

---Among other groups' builds.
---@param kind? BuildKind
---@return integer? taskID, number? x, number? y, number? z, integer? builderID
function Tasks.GetNearestBuild(kind) end

---@return { id: integer, target: integer, lead: integer, x: number, y: number, z: number }[]
function Tasks.GetAttacks() end

---This group's UnitDamaged, UnitDestroyed and UnitIdle then hear of the unit. Its own units are always attached.
---@param unitID integer
---@return boolean?
function Events.Attach(unitID) end

---@param unitID integer
function Events.Detach(unitID) end
