import { PencilRuler } from 'lucide-react';
import { CommandButton } from '../../commands/command-button.tsx';
import { useReplay } from '../../controls/replay-context.ts';
import { useEditor } from '../../state/editor.ts';
import { useView } from '../../state/view.ts';
import { toolOf, TOOLS } from '../../tools/registry.ts';

export function WorldTools() {
  const { ground, canEdit } = useReplay();
  const current = useView((view) => toolOf(view.ground));
  const isEditing = useEditor((state) => !!state.mode);
  if (!ground && !canEdit) return null;
  return (
    <div className="floating tools">
      {TOOLS.filter(({ suits }) => ground && (suits?.(ground) ?? true)).map((tool) => (
        <CommandButton
          key={tool.label}
          runs={tool.command}
          icon={tool.icon}
          label={tool.label}
          pressed={tool === current && !isEditing}
        />
      ))}
      {canEdit && (
        <CommandButton runs="edit" icon={PencilRuler} label="Edit spawns and paths" pressed={isEditing} />
      )}
    </div>
  );
}
