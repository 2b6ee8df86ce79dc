const CONTROLS = [
  ["Click", "Walk, talk, attack or take"],
  ["Right click", "Attack anyone"],
  ["W A S D", "Walk (arrows too)"],
  ["E", "Talk or take, nearby"],
  ["F", "Attack, nearby"],
  ["G", "Take, nearby"],
  ["Tab", "Select the next target"],
  ["1 – 9", "Use an ability, or answer"],
  ["Esc", "Close, or stop and deselect"],
  ["Enter", "Chat, or type a command"],
];

export const HelpPanel = () => (
  <section class="help panel">
    <h2>Controls</h2>
    <dl>
      {CONTROLS.map(([keys, effect]) => (
        <div key={keys} class="control">
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>{effect}</dd>
        </div>
      ))}
    </dl>
  </section>
);
