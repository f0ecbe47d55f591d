-- Suits any unit and does nothing, so that no class is left without a module.

function GetName() return 'Idle' end
function GetClass() return 0, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 100 end
function CanAddUnit() return true end
function AddUnit() end
function DelUnit() end
function CanUpdate() return false end
function Update() return true end
