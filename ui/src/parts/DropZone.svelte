<script lang="ts">
  import FileUp from "@lucide/svelte/icons/file-up";

  interface Props {
    text: { drop: string; formats: string; choose: string };
    onchoose: () => unknown;
  }

  const { text, onchoose }: Props = $props();
</script>

<div>
  <FileUp size={26} color="var(--accent)" aria-hidden="true" />
  <h2>{text.drop}</h2>
  <p class="quiet">{text.formats}</p>
  <button onclick={onchoose}>{text.choose}</button>
</div>

<style>
  div {
    display: grid;
    justify-items: center;
    gap: 6px;
    padding: 24px;
    border: 1.5px dashed var(--edge);
    border-radius: 10px;
    text-align: center;
  }
</style>
