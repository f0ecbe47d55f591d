-- Helps with the nearest build.
local TYPE = AIModuleClassConstsTbl.TypeMasksTbl
local CMD = AICommandConstsTbl.TypesTbl
local give = AICallOutsTbl.CommandCallOutsTbl.GiveCommand

local helper, task

function GetName() return 'Helper' end
function GetClass() return TYPE.MASK_ASSISTER_MOBILE, 0, 0, 0 end
function GetPriority() return AIModulePriorityConstsTbl.LUAMODULE_PRIORITY_PROACTIVE end
function GetMinGroupSize() return 1 end
function GetMaxGroupSize() return 1 end
function CanAddUnit() return true end
function AddUnit(_, unit) helper = unit end
function DelUnit() helper = nil end
function CanUpdate() return Tasks.GetNearestBuild() ~= nil end

function Update()
  if not task then
    local nearest, _, _, _, lead = Tasks.GetNearestBuild()
    task = nearest and Tasks.AssistBuild(nearest) and nearest
    if task then give(helper, { type = CMD.CMD_GUARD, args = { lead } }) end
  end
  if Tasks.IsActive(task or nil) then return false end
  task = nil
  return true
end
