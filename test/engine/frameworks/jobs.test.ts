import { testNames } from "../../support/names.ts";

testNames({
  "Celery's tasks and Django's signals": `
    //- src/yard/__init__.py
    //- src/yard/tasks.py
    @shared_task(bind=True)
    def dredge(self): ...
    @app.task(name="tides.measure")
    def measure(): ...
    //- src/yard/signals.py
    moored = Signal()
    //- src/yard/handlers.py
    from yard.signals import moored
    @receiver(moored)
    def greet(sender): ...
    def charge(sender): ...
    moored.connect(charge)
    //- src/yard/web.py
    from yard import tasks
    from yard.signals import moored
    from yard.tasks import dredge as dig
    def order(frame):
        dig.apply_async(args=[1])  # => dredge
        chain(tasks.measure.s(1))  # => measure
        queue.enqueue(tasks.dredge, 2)  # => dredge
        app.send_task("yard.tasks.dredge")  # => dredge
        app.send_task("tides.measure")  # => measure
        app.send_task("yard.tasks.measure")
        frame.delay(3)
        moored.send(sender=None)  # => greet charge
    //- src/yard/settings.py
    CELERY_BEAT_SCHEDULE = {"nightly": {"task": "yard.tasks.dredge"}}  # => dredge
  `,
  "Rails' jobs and mailers": `
    //- app/jobs/dredge_job.rb
    class DredgeJob < ApplicationJob
      def perform(channel); end
    end
    class DeepDredgeJob < DredgeJob; end
    //- app/mailers/notice_mailer.rb
    class NoticeMailer < ApplicationMailer
      def moored(boat); end
    end
    //- app/models/channel.rb
    class Channel
      def clear
        DredgeJob.set(wait: 1.hour).perform_later(self) # => DredgeJob.perform
        DeepDredgeJob.perform_now(self) # => DredgeJob.perform
        NoticeMailer.with(to: owner).moored(self).deliver_later # => NoticeMailer.moored
      end
    end
  `,
  "Laravel's jobs and events": `
    //- app/Jobs/Dredge.php
    <?php
    namespace App\\Jobs;
    class Dredge { public function handle(): void {} public static function make() {} }
    class SoundJob extends Dredge {}
    //- app/Listeners/Greet.php
    <?php
    namespace App\\Listeners;
    class Greet { public function handle(\\App\\Events\\Moored $event): void {} }
    //- app/Quay.php
    <?php
    namespace App;
    use App\\Jobs\\Dredge;
    function clear() {
        Dredge::dispatch(1)->onQueue('slow'); // => Dredge.handle
        dispatch(new Dredge(1)); // => Dredge.handle
        Dispatcher::dispatch(new Dredge(1)); // => Dredge.handle
        Bus::chain([new Jobs\\SoundJob()]); // => Dredge.handle?
        broadcast(Dredge::make());
        event(new Events\\Moored($boat)); // => Greet.handle
    }
  `,
  "Spring's events and topics": `
    //- Quay.java
    class Quay {
      @EventListener
      void greet(Moored event) {}
      @KafkaListener(topics = "tides")
      void measure(String level) {}
      void moor() {
        publisher.publishEvent(new Moored(this)); // => Quay.greet
        kafkaTemplate.send("tides", "3"); // => Quay.measure
      }
    }
  `,
  "queues and emitters by name": `
    //- worker.ts
    import { Worker } from "bullmq";
    export const dredger = new Worker("dredging", async () => {});
    export function greet() {}
    export function listen(bus) {
      bus.on("boat.moored", greet);
      bus.on("left", () => {});
      bus.on("error", () => {});
    }
    //- send.ts
    import { Queue } from "bullmq";
    new Queue("dredging"); // => dredger
    bus.emit("boat.moored", boat); // => greet
    bus.emit("left"); // => listen?
    bus.emit("error", new Error());
  `,
});
