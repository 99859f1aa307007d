import type { JSX } from 'preact';
import { dismiss, messages } from '../state/messages.js';
import { type Task, tasks } from '../state/tasks.js';
import { Progress } from '../ui/controls.js';
import { Icon } from '../ui/icon.js';

function TaskProgress({ task }: { task: Task }): JSX.Element {
  return (
    <div class="message task">
      <Icon name="note" />
      <div class="stack">
        <strong>{task.title}</strong>
        <Progress label={task.title} share={task.progress.value} />
      </div>
      <button class="button small quiet" onClick={() => task.cancel()}>
        Cancel
      </button>
    </div>
  );
}

export function Messages(): JSX.Element {
  return (
    <div class="messages" aria-live="polite">
      {tasks.value.map((task) => (
        <TaskProgress key={task.title} task={task} />
      ))}
      {messages.value.map((message) => (
        <div
          key={`${message.title} ${message.detail}`}
          class={`message ${message.kind}`}
          role={message.kind === 'problem' ? 'alert' : 'status'}
        >
          <Icon name={message.kind === 'problem' ? 'warning' : 'check'} />
          <div>
            <strong>{message.title}</strong>
            {message.detail && <p>{message.detail}</p>}
            {message.path && (
              <p>
                In the file: <code>{message.path}</code>
              </p>
            )}
          </div>
          <button class="button quiet square small" aria-label="Dismiss" onClick={() => dismiss(message)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
