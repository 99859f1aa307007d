import type { JSX } from 'preact';
import { dismiss, messages } from '../state/messages.js';
import { Icon } from '../ui/icon.js';

export function Messages(): JSX.Element {
  return (
    <div class="messages" aria-live="polite">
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
          </div>
          <button class="button quiet square small" aria-label="Dismiss" onClick={() => dismiss(message)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
